import type { Purpose } from "../dice/dice.ts";
import type { Passage, Term } from "../engine/passage.ts";
import type { Play } from "../engine/play.ts";
import type { Grant } from "../protocol/steps.ts";
import type { Combatant } from "../state/records.ts";
import { both, type Sees, type Visibility } from "../visibility/audience.ts";
import { signed } from "../wording.ts";
import { holds, type Situation } from "./ability-tests.ts";
import { type Source, sourcesOn } from "./grants.ts";

/** A modifier whose tests hold. Its `amount` and `luck` are the roller's, so on a defence they are turned round. */
export interface Counted extends Term, Pick<Grant, "to" | "kind" | "luck" | "extra"> {
  whoKnows: Visibility;
  visibility: Visibility;
}

export interface Tally {
  counted: readonly Counted[];
  outranked: readonly Counted[];
}

const noModifiers: Tally = { counted: [], outranked: [] };

export interface Occasion extends Omit<Situation, "self"> {
  /** Whose deed it is; by default, the bearer's. */
  actor?: Combatant;
  /** The other party rolls against what is modified, as it always does against a defence. */
  isOpposed?: boolean;
  /** What counts for this roll alone. */
  sources?: readonly Source[] | undefined;
}

/** The bearer's modifiers to something, of which those that share a kind are ranked together. */
export function tallyOf(play: Play, bearer: Combatant, to: readonly string[], occasion: Occasion = {}): Tally {
  const sources = sourcesOn(play, bearer, occasion.actor ?? bearer, occasion.target);
  if (occasion.sources) sources.push(...occasion.sources);
  if (sources.length === 0) return noModifiers;
  const { target, weapon, tags, secret } = occasion;
  const situation = { self: bearer, target, weapon, tags, secret };
  const found: Counted[] = [];
  for (const { label, grants, value = 1, whoKnows = "everyone", visibility = "everyone" } of sources) {
    for (const grant of grants) {
      if (!to.includes(grant.to) || play.workBudget.isExhausted || !holds(play, grant.if, situation)) continue;
      play.workBudget.spend("step");
      const telling = { label, whoKnows, visibility: both(visibility, play.whoSees(bearer)) };
      found.push(countedOf(grant, value, occasion.isOpposed || grant.to === "defence", telling));
    }
  }
  return rank(found);
}

function countedOf(
  { to, by = 0, kind, luck, extra }: Grant,
  value: number,
  isDefence: boolean,
  { label, whoKnows, visibility }: Pick<Counted, "label" | "whoKnows" | "visibility">,
): Counted {
  const amount = typeof by === "number" ? by : by === "value" ? value : -value;
  const turned = isDefence && luck ? (luck === "good" ? "bad" : "good") : luck;
  return {
    label,
    whoKnows,
    visibility,
    to,
    kind,
    extra,
    amount: isDefence ? -amount : amount,
    luck: turned,
    isDefence,
  };
}

/**
 * Of one kind, the greatest of each sign counts. One that not everyone is told of never outranks one that they are,
 * which would give it away: it counts for what it adds.
 */
function rank(found: readonly Counted[]): Tally {
  const secrecyOf = ({ visibility }: Counted): number => (visibility === "everyone" ? 0 : 1);
  const inOrder = found.toSorted((a, b) => secrecyOf(a) - secrecyOf(b) || Math.abs(b.amount) - Math.abs(a.amount));
  const [counted, outranked]: [Counted[], Counted[]] = [[], []];
  const greatest = new Map<string, number>();
  for (const each of inOrder) {
    // Every kind of save is one roll, but speed and actions are not.
    const key = `${each.to === "speed"} ${Math.sign(each.amount)} ${each.kind}`;
    const rival = each.kind === undefined ? 0 : (greatest.get(key) ?? 0);
    if (rival === 0 || Math.abs(each.amount) > Math.abs(rival)) {
      greatest.set(key, each.amount);
      counted.push({ ...each, amount: each.amount - rival });
    } else {
      outranked.push(each);
      if (each.luck || each.extra) counted.push({ ...each, amount: 0 });
    }
  }
  return { counted, outranked };
}

export function totalOf(terms: readonly Term[]): number {
  return terms.reduce((sum, { amount }) => sum + amount, 0);
}

export function joined(a: Tally, b: Tally): Tally {
  if (a === noModifiers || b === noModifiers) return a === noModifiers ? b : a;
  return { counted: [...a.counted, ...b.counted], outranked: [...a.outranked, ...b.outranked] };
}

/** Makes a roll with its luck, and then names in the ledger whichever modifiers the roll's own line does not. */
export function rollWith<Result>(
  passage: Passage,
  purpose: Purpose,
  tally: Tally,
  roll: (terms: readonly Term[]) => Result,
): Result {
  if (tally === noModifiers) return roll(tally.counted);
  const lucky = tally.counted.filter(({ luck }) => luck);
  const [first] = lucky;
  if (first && lucky.every(({ luck }) => luck === first.luck))
    passage.luck = { purpose, isGood: first.luck === "good", visibility: first.visibility };
  const result = roll(tally.counted);
  passage.luck = undefined;
  explain(passage, tally);
  return result;
}

export function explain(passage: Passage, { counted, outranked }: Tally): void {
  if (counted.length > 0) {
    passage.note((sees) => {
      const phrases = counted
        .filter(({ visibility }) => sees(visibility))
        .flatMap((each) => phrasesFor(passage, each, sees));
      return phrases.length > 0 ? `Counts ${phrases.join(", ")}` : "";
    });
  }
  for (const each of outranked) {
    const amount = bearersAmount(each);
    const why = `only the ${amount > 0 ? "best" : "worst"} ${each.kind} ${amount > 0 ? "bonus" : "penalty"} does`;
    const label = `${signed(amount)} to ${each.to} from ${each.label}`;
    passage.write({ kind: "ignored", label, why }, both(each.visibility, each.whoKnows));
  }
}

function bearersAmount({ amount, isDefence }: Counted): number {
  return isDefence ? -amount : amount;
}

function phrasesFor(passage: Passage, modifier: Counted, sees: Sees): string[] {
  const { to, luck, extra, label, whoKnows } = modifier;
  const isKnown = sees(whoKnows);
  const amount = bearersAmount(modifier);
  const size = isKnown ? signed(amount) : amount > 0 ? "a bonus" : "a penalty";
  return [
    amount !== 0 && !passage.hasTold(modifier, sees) && `${size} to ${to}`,
    luck && `${luck} luck`,
    extra && (isKnown ? extra : "extra damage"),
  ].flatMap((effect) => (effect ? `${effect} from ${isKnown ? label : "an ability"}` : []));
}
