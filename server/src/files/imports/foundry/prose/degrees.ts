// The four paragraphs that say what each degree of a save does.
import type { AbilityStep, SaveStep } from "@affray/shared/protocol/steps";
import type { Paragraph } from "../markup/markup.ts";
import { amended, lengthened, newDurationIn, type Outcome, readOutcome, type Source } from "./outcomes.ts";

const fields = ["onCriticalFailure", "onFailure", "onSuccess", "onCriticalSuccess"] as const;
const headings = ["critical failure", "failure", "success", "critical success"];
const basicShares = [2, 1, 0.5, 0];

export function isDegree({ heading }: Paragraph): boolean {
  return headings.includes(heading.toLowerCase());
}

export interface Save {
  save: string;
  dc: number;
  /** The profile that "half damage" and the like speak of. */
  damage?: string | undefined;
  /** The degrees need not speak of the damage. */
  basic?: boolean | undefined;
}

/** `paragraphs` may be all of a description's. A critical degree that has no paragraph is as the ordinary one. */
export function readDegrees(
  paragraphs: readonly Paragraph[],
  { save, dc, damage, basic }: Save,
  source: Source,
): { step: SaveStep; whole: boolean } {
  const stated = paragraphs.filter(isDegree);
  const wordsOf = (heading: string) => stated.find((each) => each.heading.toLowerCase() === heading)?.words;
  const read = (heading: string, depth = 0): Outcome => {
    const ordinary = heading.replace("critical ", "");
    const words = wordsOf(heading);
    if (words === undefined) return heading === ordinary ? { steps: [], whole: true } : read(ordinary, depth);
    const [lead, other] =
      /^as (?:a )?((?:critical )?(?:success|failure))[,.]?(?: but| and| plus| except(?: that)?)?/i.exec(words) ?? [];
    if (!lead || !other) return readOutcome(words, source);
    if (depth >= headings.length) return { steps: [], whole: false };
    const [base, change] = [read(other.toLowerCase(), depth + 1), words.slice(lead.length).trim()];
    const rounds = newDurationIn(change);
    if (rounds) return { ...base, steps: lengthened(base.steps, rounds) };
    const more = readOutcome(change, source);
    return { steps: amended(base.steps, more.steps), share: more.share ?? base.share, whole: base.whole && more.whole };
  };
  const outcomes = headings.map((heading) => read(heading));
  const isBasic = basic || outcomes.every(({ share }, index) => share === basicShares[index]);
  // Only a save halves damage, and only its critical failure doubles it.
  const isDealt = ({ share }: Outcome, index: number): boolean =>
    !share || (damage !== undefined && (share < 2 || index === 0));
  const branches = outcomes.map((outcome, index): AbilityStep[] => {
    const { steps, share } = outcome;
    if (!damage || isBasic || !share || !isDealt(outcome, index)) return steps;
    return [share === 1 ? { damage } : { damage, share: share < 1 ? "half" : "double" }, ...steps];
  });
  const isSpokenOf = !damage || isBasic || outcomes.some(({ share }) => share);
  const step: SaveStep = { save, dc, ...(damage && isBasic && { damage }) };
  for (const [index, branch] of fields.entries()) {
    const steps = branches[index] ?? [];
    const isAsFailure = index === 0 && (steps.length === 0 || JSON.stringify(steps) === JSON.stringify(branches[1]));
    if (steps.length > 0 && !isAsFailure) step[branch] = steps;
  }
  const hasOneSet = new Set(stated.map(({ heading }) => heading)).size === stated.length;
  return {
    step,
    whole: hasOneSet && isSpokenOf && outcomes.every((each, index) => each.whole && isDealt(each, index)),
  };
}
