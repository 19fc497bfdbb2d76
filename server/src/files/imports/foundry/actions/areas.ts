// Sentences that say who is reached, what damage they take, and what save they have.
import type { AbilityStep, SaveStep } from "@affray/shared/protocol/steps";
import { squares } from "../conversion.ts";
import { isDegree, readDegrees, type Save } from "../prose/degrees.ts";
import { damage, profileOf, readOutcome } from "../prose/outcomes.ts";
import { creature, feet, isFlavour, its, meaningOf, Phrases, phrase, type Row } from "../prose/phrases.ts";
import { type Draft, living, noLargerThan, type Reading, type Rules, reachOf, size } from "./reading.ts";

export const savingThrow = String.raw`(basic )?DC (\d{1,3}) (basic )?(Fortitude|Reflex|Will)( basic)?(?: save| saving throw)?`;

export function saveOf([before, dc, within, save = "", after]: string[], { conversion }: Reading): Save {
  return {
    save: save.toLowerCase(),
    dc: Number(dc) + conversion.adjustment,
    basic: Boolean(before || within || after),
  };
}

// What is cut out of a sentence leaves its mark, so that the words around it can be judged by their place.
const marks = { area: "§", who: "†", damage: "¤", save: "¶" };
const anyMark = /[§†¤¶]/g;

const areaPhrase = phrase`(?:(?:in|within) )?(?:an? )?(\d{1,3})-foot(?:-radius)? (cone|line|burst|emanation)(?: around (?:you|it|them)(?:self)?)?`;
const rangePhrase = phrase`(?:within|(?:at|to|with) a range of|up to) ${feet}(?: away)?`;
const whoPhrase = phrase`(?:(each|all|every|any)|(an?|one)|(the|that)|(?<=^|to |, |and ))(?<! of) ?((?:(?:living|other|adjacent|triggering|non-[a-z]+) )*)(?:${size} or smaller )?(${creature})(?: (within ${feet}(?: of (?:you|it|them))?|within (?:your |${its} )?(?:melee )?reach|adjacent to (?:you|it|them)|(?:in|within) (?:the|this|that) (?:area|cone|line|burst|emanation)|in (?:your|${its}) space))?(?= ?(?:[§¤¶,(]|$|and |as |is |are |becomes? ))`;

function areaOf([length, shape = ""]: string[], words: Phrases, { when }: Draft): Rules | undefined {
  const radius = squares(Number(length));
  const kind = shape.toLowerCase();
  if (kind === "emanation" || (kind === "burst" && when === "goes-down")) return { area: `around ${radius}` };
  if (when && when !== "other") return undefined;
  if (kind !== "burst") return { area: `${kind} ${radius}` };
  const [range] = words.cut(rangePhrase) ?? [];
  return range ? { area: `burst ${radius}`, range: squares(Number(range)) } : undefined;
}

function aimOf(groups: string[], area: string | undefined, draft: Draft, reading: Reading): Rules | undefined {
  const [, one, same, kinds = "", largest = "", noun = "", place = "", far] = groups.map((each) => each.toLowerCase());
  if (same) return draft.isAimed && !place && !largest && /^(?:triggering )?$/.test(kinds) ? {} : undefined;
  const tests = [...kinds.matchAll(/living|non-([a-z]+)/g)].map(([, trait]) =>
    trait ? { not: { targetIs: trait } } : living,
  );
  const rules: Rules = {
    if: [...tests, ...noLargerThan(largest)],
    ...(/enem|foe|opp/.test(noun) && { who: "enemies" }),
  };
  const isBeside = /adjacent|space/.test(kinds + place);
  const reach = place.includes("reach") ? reachOf(reading.conversion.strikes) : undefined;
  const range = far ? squares(Number(far)) : isBeside ? 1 : reach;
  // "A creature in the area" is each of them.
  if (area) return range === undefined && (!one || place) ? rules : undefined;
  if (range === undefined || (draft.isAimed && draft.do.length > 0)) return undefined;
  // No two creatures share a square here, so a swarm bites those beside it.
  return one
    ? { ...rules, range }
    : { ...rules, area: `around ${range}`, ...(/space/.test(place) && { partial: true }) };
}

/** Adds to the draft, unless any word that could matter was left unread before the end of the effect. */
export function readArea(sentence: string, draft: Draft, reading: Reading): boolean {
  const words = new Phrases(sentence);
  const avoidable = words.cut(
    phrase`must (?:also |then )?(?:succeed (?:at|on)|attempt) an? ${savingThrow},? (?:or|to (?:avoid|resist) (?:being|becoming)) (.+)`,
    marks.save,
  );
  const stated =
    avoidable ??
    words
      .cut(
        new RegExp(
          String.raw`(?:(?:\bwith|\b(must) (?:also |then )?(?:attempt|make)) an? |\(|, )?${savingThrow}\)?`,
          "i",
        ),
        marks.save,
      )
      ?.slice(1);
  const shape = words.cut(areaPhrase, marks.area);
  const area = shape && (draft.area ? undefined : areaOf(shape, words, draft));
  const [verb = "", dealt] = words.cut(phrase`(deals?|dealing|takes?) ${damage}`, marks.damage) ?? [];
  const who = words.cut(whoPhrase, marks.who);

  const aim = who && aimOf(who, area?.area ?? draft.area, draft, reading);
  const profile = dealt && profileOf(dealt, reading);
  if ((shape && !area) || (who && !aim) || (dealt && !profile) || !(area || aim || (draft.isAimed && dealt)))
    return false;

  const end = [...words.rest.matchAll(anyMark)].at(-1)?.index ?? 0;
  const [body, tail] = [words.rest.slice(0, end + 1), words.rest.slice(end + 1).trim()];
  // Whoever takes the damage or makes the save must be the one named, and not the user.
  const isTaken = /^take/i.test(verb);
  const isTheirs = isTaken ? /†[ §,]*(?:¶ and )?¤/.test(body) : dealt || !stated || /†[ §,]*¶/.test(body);
  const namesOthers = phrase`${creature}|all(?:y|ies)|those|anyone`.test(body);
  // As in "damage to plants".
  const isNarrowed = /¤.*\bto (?![†§¶])/.test(body);
  if (!isTheirs || !isFlavour(body) || isNarrowed || (namesOthers && (who || stated === undefined || !area)))
    return false;
  const afterwards = readTail(tail, isTaken || /†[ §]*$/.test(body), reading);
  if (!afterwards || (afterwards.onFailure && !stated)) return false;

  const rules = { ...area, ...aim };
  Object.assign(draft, rules, { if: [...draft.if, ...(rules.if ?? [])], isAimed: true });
  if (namesOthers || !afterwards.whole) draft.partial = true;
  if (profile) draft.do.push({ damage: profile });
  if (stated) {
    const step = addSave(saveOf(stated, reading), avoidable?.at(-1), /\bmust\b/i.test(sentence), draft, reading);
    if (afterwards.onFailure) addFailure(step, afterwards.onFailure);
  }
  draft.do.push(...afterwards.steps);
  return true;
}

interface Tail {
  steps: AbilityStep[];
  onFailure?: AbilityStep[];
  whole: boolean;
}

function readTail(tail: string, isAboutThem: boolean, reading: Reading): Tail | undefined {
  const words = new Phrases(tail.replace(/^,? ?(?:and|plus) /, ""));
  const isOnFailure = words.cut(phrase`(?:on a (?:failure|failed save)|if (?:it|they) fails?)$`);
  const { steps, whole } = readOutcome(isAboutThem ? words.rest : "", reading);
  if (steps.length > 0) return isOnFailure ? { steps: [], onFailure: steps, whole } : { steps, whole };
  if (/^(?:,? ?(?:as|of|from|around) .*)?$/.test(tail) && isFlavour(tail) && !phrase`${creature}`.test(tail))
    return { steps, whole: true };
  const isAddition =
    /^,? ?(?:and|plus|then) |^, \w+ing /.test(tail) && !phrase`if|unless|instead|only|except`.test(tail);
  return isAddition ? { steps, whole: false } : undefined;
}

export function addFailure(step: SaveStep, steps: AbilityStep[], critical?: AbilityStep[]): void {
  if (critical || step.onCriticalFailure)
    step.onCriticalFailure = [...(step.onCriticalFailure ?? step.onFailure ?? []), ...(critical ?? steps)];
  if (steps.length > 0) step.onFailure = [...(step.onFailure ?? []), ...steps];
}

const halving: Row<true>[] = [[phrase`.*\b(?:no|half|full|double) damage\b.*`, () => true]];

/** The damage just before it is the save's to lessen, unless the two are told as separate things. */
function addSave(
  save: Save,
  otherwise: string | undefined,
  isApart: boolean,
  draft: Draft,
  reading: Reading,
): SaveStep {
  const degrees = otherwise === undefined ? reading.paragraphs.filter(isDegree) : [];
  const last = draft.do.at(-1);
  const isAtStake = save.basic || !isApart || degrees.some(({ words }) => meaningOf(words, halving));
  const stake = isAtStake && last && "damage" in last && !("save" in last) ? last.damage : undefined;
  if (stake) draft.do.pop();

  const { step, whole } = readDegrees(degrees, { ...save, damage: stake }, reading);
  if (!whole || (save.basic && !stake)) draft.partial = true;
  // On any reading a failure takes it all, but only a basic save is known to halve it.
  if (stake && !JSON.stringify(step).includes(JSON.stringify(stake))) {
    addFailure(step, [{ damage: stake }]);
    step.onSuccess = [...(step.onSuccess ?? []), { note: `How much of ${stake.split(" |")[0]} a success takes` }];
  }
  if (otherwise !== undefined) {
    const outcome = readOutcome(otherwise, reading);
    addFailure(step, outcome.steps, outcome.critical);
    if (!outcome.whole || outcome.share !== undefined) draft.partial = true;
  }
  draft.do.push(step);
  return step;
}
