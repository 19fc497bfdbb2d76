// What an action does, read sentence by sentence.
import { branchesOf, everyStep } from "@affray/shared/protocol/steps";
import { endsByItself, ruleOf } from "../prose/conditions.ts";
import { isDegree } from "../prose/degrees.ts";
import { grantsOf, immunityTo, modifier, tellsAnEnd, withoutEndless } from "../prose/outcomes.ts";
import { creature, dice, duration, isFlavour, its, Phrases, phrase, type Row, roundsOf } from "../prose/phrases.ts";
import { readArea } from "./areas.ts";
import { paraphraserFor } from "./paraphrases.ts";
import { byHand, type Draft, type Reading, type Rules } from "./reading.ts";
import { fighting, penaltyWaits, readManner, readRoutine } from "./routines.ts";
import { readSequel } from "./sequels.ts";

/** What a creature does for itself. The rest of such a sentence must be flavour. */
function ownEffects({ when }: Draft, { name, idOf }: Reading): Row<Rules>[] {
  const gains = "(?:gains?|gaining)";
  return [
    [
      phrase`${gains} ${modifier} against (?:the|that|this) (?:triggering )?(?:attack|Strike)`,
      (by, isFeet, kind, list) => (when === "attacked" ? { grants: grantsOf(by, isFeet, kind, list) } : undefined),
    ],
    [
      phrase`^the attacker (?:must )?rolls? (?:the (?:triggering )?attack(?: roll)? )?twice and (?:uses?|takes?) the (?:worse|lower) result`,
      () => (when === "attacked" ? { grants: [{ to: "defence", luck: "good" }] } : undefined),
    ],
    [
      phrase`${gains} resistance (\d+) (?:to|against) (?:the|that) (?:triggering )?(?:damage|attack)`,
      (amount) => (when === "damaged" ? { do: [{ reduce: Number(amount) }] } : undefined),
    ],
    [
      phrase`${gains} ${modifier} (?:for ${duration}|until the (?:start|beginning) of (?:${its}|your) next turn)`,
      (by, isFeet, kind, list, amount, unit) => {
        const give = { id: idOf(name) ?? "boon", label: name.slice(0, 60), grants: grantsOf(by, isFeet, kind, list) };
        const rounds = amount ? roundsOf(amount, unit) : 1;
        return rounds ? { do: [{ give, rounds, on: "self" }] } : undefined;
      },
    ],
    [
      phrase`^your ([a-z' -]+) recharges|recharges (?:${its} )?([a-z' -]+)$`,
      (before, after) => {
        const recharge = idOf(before || after);
        return recharge ? { do: [{ recharge, on: "self" }] } : undefined;
      },
    ],
    [phrase`regain(?:s|ing)? (${dice}) (?:Hit Points|HP)`, (heal) => ({ do: [{ heal, on: "self" }] })],
  ];
}

function readOwn(sentence: string, draft: Draft, reading: Reading): boolean {
  if (!/^(?:your?|the attacker) /i.test(sentence)) return false;
  return ownEffects(draft, reading).some(([pattern, rulesOf]) => {
    const words = new Phrases(sentence);
    const groups = words.cut(pattern, "§");
    const [before = "", after = ""] = words.rest.split("§");
    const rules =
      groups &&
      isFlavour(before) &&
      !/^your/i.test(before) &&
      !phrase`${creature}|all(?:y|ies)`.test(before) &&
      rulesOf(...groups);
    if (!rules || !/^(?:$| ?, (?:but|and) )/.test(after)) return false;
    Object.assign(draft, rules, after && { partial: true });
    return true;
  });
}

/** How long a sentence says that the action cannot be used again. */
export function rechargeIn(sentence: string, { name, conversion }: Reading): Rules | undefined {
  const words = new Phrases(sentence);
  const [what = "", amount = "", unit = ""] =
    words.cut(
      phrase`(?:^(?:you|it|they) (?:then )?|(?<=^you [a-z ]{1,60} and )|(?:this|the) ability )can(?:'t|not) (?:use )?(.{1,80}?)(?: again)? for ${duration}`,
    ) ?? [];
  // Its name has been reworded too, if part of it is the creature's.
  const own = what && paraphraserFor(conversion)(name.replace(/ \(.*/, "")).toLowerCase();
  const isOwn =
    /^(?:this ability|it|do so|be used)$/.test(what) ||
    (what && own === what.toLowerCase().replace(/^(?:its|their) /, ""));
  const isAmong = what.toLowerCase().includes(own) || / again for /.test(sentence);
  const recharge = what && (isOwn || isAmong) ? roundsOf(amount, unit) : undefined;
  return recharge ? { recharge, ...((!isOwn || words.rest) && { partial: true }) } : undefined;
}

/** Unread, these would make what was read untrue. */
const undoing = phrase`instead of (?:dealing|taking|making)|no damage|(?:doesn't|does not|don't) deal|rather than`;
/** Unread, these may be a limit on its use, or a price. */
const limiting = phrase`(?:can|use[sd]?|works?)(?: [a-z]+){0,3} only|only (?:if|when|while)|once per|temporarily immune|(?:until|before) [^,]*again|can(?:'t|not) (?:use|do)|must (?:be|have)|expend\w*|(?:you|it|they) (?:then )?(?:dies?|is destroyed|takes? \d\w*|loses?)`;

const waiting = phrase`recharges?|you (?:[a-z]+ ){0,6}can(?:['’]t|not) [^.]{1,80} for ${duration}|can(?:['’]t|not) [^.]{1,80} again`;

/** Unread before the effect, these may make it conditional, delayed, or one choice of several. */
const governing = phrase`\S*\d\S*|if|unless|when(?:ever)?|while|until|instead|either|or|choos\w+|following|later|next|after|sav(?:es?|ing)|can(?:'t|not)`;
const others = phrase`all(?:y|ies)|mount|minions?|rider|companions?`;

/** A condition whose end was not understood is the GM's to give. */
function dropEndless(draft: Draft): void {
  const steps = everyStep(draft.do);
  if (withoutEndless(steps).length === steps.length) return;
  Object.assign(draft, byHand, { do: withoutEndless(draft.do) });
  for (const step of steps)
    for (const branch of branchesOf(step)) Object.assign(step, { [branch.field]: withoutEndless(branch.steps) });
}

function hasEffect({ do: steps, grants, move }: Draft): boolean {
  return steps.length > 0 || Boolean(grants ?? move);
}

/** Past an unread sentence that comes before its effect it is used by hand. What follows a later one is left too. */
export function readEffect(sentences: readonly string[], start: Draft, reading: Reading): Draft | undefined {
  const draft = structuredClone(start);
  const unread: string[] = [];
  for (const [index, sentence] of sentences.entries()) {
    const wait = rechargeIn(sentence, reading);
    if (wait) Object.assign(draft, wait);
    else if (draft.do.length > 0 || draft.grants) {
      const isRead =
        unread.length === 0 && (readManner(sentence, draft, reading) || readSequel(sentence, draft, reading));
      if (!isRead) unread.push(sentence);
    } else if (draft.move && !start.move) {
      if (readManner(sentence, draft, reading) || readRoutine(sentence, draft, reading)) continue;
      if (fighting.test(sentence)) return undefined;
      Object.assign(draft, byHand);
    } else if (/^(?:it|they) /i.test(sentence) && others.test(sentences[index - 1] ?? "")) return undefined;
    else if (![readRoutine, readOwn, readArea].some((read) => read(sentence, draft, reading))) {
      if (governing.test(sentence) && !isFlavour(sentence)) return undefined;
      if (!isFlavour(sentence)) Object.assign(draft, byHand);
      // It may say whom the ability is for, though it gives no rule.
      if (phrase`${creature}|all(?:y|ies)`.test(sentence)) draft.partial = true;
    }
  }
  const hasSave = everyStep(draft.do).some((step) => "save" in step);
  const hasStrayDegrees = !hasSave && reading.paragraphs.some(isDegree);
  const mayBeSaved = hasStrayDegrees || unread.some((sentence) => phrase`save|saving throw`.test(sentence));
  if (mayBeSaved && draft.do.some((step) => !("save" in step) && !("strike" in step))) return undefined;
  if (unread.some((sentence) => tellsAnEnd.test(sentence))) dropEndless(draft);
  if (!hasEffect(draft) || unread.some((sentence) => undoing.test(sentence))) return undefined;

  if (unread.length > 0 || hasStrayDegrees) draft.partial = true;
  if (draft.move && draft.do.length === 0) delete draft.range;
  const mayWait = !draft.recharge && reading.paragraphs.some(({ words }) => waiting.test(words));
  const isOnlyRolled = draft.do.some((step) => "save" in step && Object.keys(step).length === 2);
  if (mayWait || isOnlyRolled || unread.some((sentence) => limiting.test(sentence))) Object.assign(draft, byHand);
  const gifts = everyStep(draft.do).filter((step) => "give" in step);
  if (gifts.some((step) => !endsByItself(step))) draft.partial = true;
  if (unread.some((sentence) => /\bpenalty\b/.test(sentence) && phrase`${penaltyWaits}`.test(sentence)))
    for (const step of draft.do) if ("strike" in step) step.samePenalty = true;
  const { id } = immunityTo(reading.name);
  const givesImmunity = gifts.some((step) => ruleOf(step)?.id === id);
  if (givesImmunity) draft.if.push({ not: { targetHas: id } });
  return draft;
}
