// Sentences that hang on the roll before them: "On a critical failure, ...", "If the Strike hits, ...".
import type { AbilityStep, SaveStep, StrikeStep } from "@affray/shared/protocol/steps";
import { amended, immunityTo, lengthened, newDurationIn, readOutcome } from "../prose/outcomes.ts";
import { creature, its, Phrases, phrase } from "../prose/phrases.ts";
import { addFailure, readArea } from "./areas.ts";
import { type Draft, noLargerThan, type Reading, size } from "./reading.ts";

const theSave = `(?: (?:the|this|${its}) (?:save|saving throw)(?: against(?: [a-z-]+){1,3}?(?= is | are | also | becomes? | takes? ))?)?`;
const byDegree = phrase`(?:on an? (critical )?(failure|failed save|success),?|if (?:it|they|(?:the|a) ${creature}) (critically )?(fails?|succeeds?)${theSave},?|(?:(?:an?|any|each) )?(?:([a-z]+) )?(?:${creature}|those) (?:that|who) (critically )?(fails?|succeeds?)${theSave})`;
const creatureTraits = /^(?:holy|unholy|undead|fiend|celestial|humanoid|animal|plant|fey|construct)$/;

function readAfterSave(sentence: string, step: SaveStep, draft: Draft, reading: Reading): boolean {
  const words = new Phrases(sentence);
  const [a, b, c, d, trait = "", e, f] = words.take(byDegree)?.map((each) => each.toLowerCase()) ?? [];
  const [isCritical, degree] = [a || c || e, b || d || f];
  if (!degree || (trait && !creatureTraits.test(trait))) return false;
  const failure = step.onCriticalFailure ?? step.onFailure ?? [];
  const rounds = newDurationIn(words.rest);
  if (rounds && isCritical && degree.startsWith("fail") && !trait) {
    step.onCriticalFailure = lengthened(failure, rounds);
    return true;
  }
  const outcome = readOutcome(words.rest, reading);
  const tested = (steps: AbilityStep[]) => steps.map((each) => (trait ? { ...each, if: [{ targetIs: trait }] } : each));
  const steps = tested(outcome.steps);
  if (steps.length === 0) return false;
  if (degree.startsWith("succe")) {
    step.onCriticalSuccess = [...(step.onCriticalSuccess ?? []), ...steps];
    if (!isCritical) step.onSuccess = [...(step.onSuccess ?? []), ...steps];
  } else if (!isCritical) addFailure(step, steps, outcome.critical && tested(outcome.critical));
  else {
    const worse = trait ? [...failure, ...steps] : amended(failure, steps);
    // Without "also", it could be meant in the failure's place.
    const isClear = /\balso\b/.test(sentence) || failure.length === 0 || worse.length < failure.length + steps.length;
    if (!isClear) return false;
    step.onCriticalFailure = worse;
  }
  if (!outcome.whole || outcome.share !== undefined) draft.partial = true;
  return true;
}

/** What follows a hit, with "the target" for whoever was hit. */
export function readHit(words: string, reading: Reading): Draft | undefined {
  const hit: Draft = { do: [], if: [], isAimed: true };
  const sentence = words.replace(/^(?:it|they) (?=must|takes?|is|are|becomes?)/i, "the target ");
  return readArea(sentence, hit, reading) && !hit.area && !hit.range && hit.do.length > 0 ? hit : undefined;
}

const onHit = phrase`(?:on a (critical )?hit|if (?:you|it|they|(?:the|this|that) (?:[a-z]+ )?(?:Strike|attack)) (critically )?hits?(?: with (?:the|this|that) (?:Strike|attack)| and deals damage)?),|(?:an?|any) (?:${size} or smaller )?creature (?:hit|damaged) by (?:the|this) (?:Strike|attack)`;

function readAfterStrike(sentence: string, strikes: StrikeStep[], draft: Draft, reading: Reading): boolean {
  const words = new Phrases(sentence);
  const [critical, critically, largest = ""] = words.take(onHit) ?? [];
  const subject = /^(?:an?|any) /i.test(sentence) ? "the target " : "";
  const hit = critical === undefined ? undefined : readHit(subject + words.rest, reading);
  if (!hit) return false;
  const tests = noLargerThan(largest);
  const steps = hit.do.map((step) => (tests.length > 0 ? { ...step, if: tests } : step));
  for (const strike of strikes) strike[critical || critically ? "onCritical" : "onHit"] = steps;
  if (hit.partial) draft.partial = true;
  return true;
}

const regardless = phrase`(?:regardless of (?:the|${its}) (?:result|outcome)(?: of (?:the|${its}) (?:save|saving throw))?|after (?:attempting |the )[a-z ]{0,10}save),`;

function readImmunity(sentence: string, draft: Draft, reading: Reading): boolean {
  const words = new Phrases(sentence);
  if (!words.take(regardless) && !/\bthen temporarily\b/.test(sentence)) return false;
  const { steps, whole } = readOutcome(words.rest, reading);
  const [step] = steps;
  const { id } = immunityTo(reading.name);
  if (!whole || steps.length > 1 || !step || !("give" in step) || typeof step.give === "string" || step.give.id !== id)
    return false;
  draft.do.push(step);
  return true;
}

export function readSequel(sentence: string, draft: Draft, reading: Reading): boolean {
  const strikes = draft.do.filter((step) => "strike" in step);
  const save = draft.do.findLast((step) => "save" in step);
  if (strikes.length > 0) return readAfterStrike(sentence, strikes, draft, reading);
  if (!save) return readArea(sentence, draft, reading);
  return readAfterSave(sentence, save, draft, reading) || readImmunity(sentence, draft, reading);
}
