// An action whose sentences were not understood still has the roll that it states, to be used by hand.
import { type Conversion, squares } from "../conversion.ts";
import { plainText } from "../markup/markup.ts";
import { isDegree, readDegrees } from "../prose/degrees.ts";
import { damage } from "../prose/outcomes.ts";
import { creature, its, phrase } from "../prose/phrases.ts";
import { savingThrow } from "./areas.ts";
import { readEffect } from "./effect.ts";
import { byHand, type Draft, type Reading, type Rules, reachOf, several } from "./reading.ts";
import { openingMove } from "./routines.ts";

/** With one of these, the save may come later, or be the creature's own. */
const deferring = phrase`if|unless|when(?:ever)?|later|after|(?:each|next|first|any) time|enters?|(?:start|end|begin)s? (?:of )?(?:its|their|your|each)|(?:each|every|per) (?:round|turn)|(?<=^|[.,] |and |then )(?:you|they) (?:must |can |then )?(?:attempts?|succeeds?|makes?|takes?)`;
/** With one of these, an area may pass over some who stand in it. */
const narrowing = phrase`${creature} (?:that|who|with|without|wearing)|enem(?:y|ies)|foes?|all(?:y|ies)|only|except|other than|or|damage to (?!all|each|every|creatures)[a-z-]+|(?<!(?:each|all|any|every|to|other|^) ?)creatures?`;

/** In feet, the size of the creature's aura that the words name. */
function auraIn(words: string, { creature: { actions } }: Conversion): number {
  const aura = actions.find(
    ({ name, traits }) => traits.includes("aura") && words.toLowerCase().includes(name.toLowerCase()),
  );
  return Number(/^(\d{1,3}) feet/.exec(plainText(aura?.description ?? ""))?.[1] ?? 0);
}

/** Unless it simply fills an area, whoever plays the creature says who is reached. */
function aimIn(words: string, { paragraphs, conversion }: Reading): Rules {
  const [area, ...others] = paragraphs.flatMap(({ tags }) => tags.filter((tag) => tag.kind === "template"));
  const shape = area?.shape.replace("emanation", "around") ?? "";
  if (area && others.length === 0 && ["cone", "line", "around"].includes(shape) && !narrowing.test(words))
    return { area: `${shape} ${squares(area.feet)}` };
  const [, far = 0] = phrase`(?:within|range of) (\d{1,3}) feet`.exec(words) ?? [];
  const size = Math.max(area?.feet ?? auraIn(words, conversion), ...others.map(({ feet }) => feet));
  const isPlaced = far || /within an? \d+-foot/.test(words);
  const reach = squares(shape === "burst" ? (isPlaced ? Number(far) + size : 0) : Math.max(Number(far), size));
  const isNear = phrase`reach|touch\w*|grabbed`.test(words);
  const isBeside = phrase`adjacent(?! to th)|spaces?`.test(words);
  const isForMany = area || phrase`each|all|every|any|creatures|enemies|foes|targets|those`.test(words);
  const range = reach || (isNear ? reachOf(conversion.strikes) : Number(isBeside));
  return { ...(isForMany && several), ...(range && { range }) };
}

/** "Then uses Constrict", "must attempt a save against its Gaze": the steps are those of the ability named. */
function readBorrowed(sentences: readonly string[], start: Draft, reading: Reading): Draft | undefined {
  const naming = phrase`(?:(?<=^you .{0,200})(uses?)|save against|(?:is|are) exposed to) (?:your |${its} |the )?([^,]+)`;
  const place = sentences.findIndex((sentence) => naming.test(sentence));
  const [said = "", isUsed, name = ""] = naming.exec(sentences[place] ?? "") ?? [];
  const lead =
    sentences
      .slice(0, place + 1)
      .join(". ")
      .split(said)[0] ?? "";
  const lent = said ? reading.borrow?.(name) : undefined;
  if (!lent?.do || lent.move || deferring.test(lead) || reading.paragraphs.some(isDegree)) return undefined;
  if (isUsed ? lent.when || lent.recharge || !start.isAimed || lent.area : !lent.do.every((step) => "save" in step))
    return undefined;
  const draft = { ...start, ...(!isUsed && aimIn(lead, reading)), ...byHand, do: lent.do };
  return draft.area || draft.range ? { ...draft, if: start.if.length > 0 ? start.if : (lent.if ?? []) } : undefined;
}

/** Only the degrees of success are read, and not where "it" could be the creature itself. */
function readCheck(sentences: readonly string[], start: Draft, reading: Reading): Draft | undefined {
  const words = sentences.join(". ");
  const found =
    phrase`(?:you|it|they|and|then) attempts? an? ([a-z]+)(?: check)? against [a-z' ]{1,30}? (Fortitude|Reflex|Will) DC(?: of [^.,]{1,60})?`.exec(
      words,
    );
  const [said = "", skill = "", save = ""] = found ?? [];
  const [check, lead] = [reading.conversion.skill(skill.toLowerCase()), words.slice(0, found?.index)];
  if (check === undefined || deferring.test(lead)) return undefined;
  const degrees = reading.paragraphs.filter(
    (each) => /success$/i.test(each.heading) && !/^(?:it|they)\b/i.test(each.words),
  );
  const { onSuccess, onCriticalSuccess } = readDegrees(degrees, { save, dc: 0 }, reading).step;
  const step = {
    check,
    against: save.toLowerCase(),
    ...(onSuccess && { onSuccess }),
    ...(onCriticalSuccess && { onCriticalSuccess }),
  };
  const draft = { ...start, ...(!start.isAimed && aimIn(lead + said, reading)), ...byHand, do: [step] };
  return draft.area || draft.range ? draft : undefined;
}

function readSave(sentences: readonly string[], start: Draft, reading: Reading): Draft | undefined {
  const { paragraphs, name, exposure } = reading;
  const checks = paragraphs.flatMap((each) => (isDegree(each) ? [] : each.tags.filter(({ kind }) => kind === "check")));
  const place = sentences.findIndex((sentence) => phrase`${savingThrow}`.test(sentence));
  const lead = (place < 0 ? sentences : sentences.slice(0, place + 1)).join(". ");
  const isForOthers = phrase`${creature}|those|anyone|cone|line|burst|emanation`.test(lead);
  if (checks.length !== 1 || !isForOthers || deferring.test(lead.replace(/(?:if|unless) it succeeds/, "")))
    return undefined;

  const stated = phrase`${savingThrow}`.exec(lead);
  const before = lead.slice(0, stated?.index);
  const move = openingMove(before, reading.conversion);
  const aimed: Draft = { ...start, ...move, ...aimIn(before, reading), ...byHand, isAimed: true };
  if (!aimed.area && !aimed.range) return undefined;
  const steps = exposure?.(name);
  if (steps || !stated) return steps && { ...aimed, do: steps };

  const after = lead.slice(before.length + stated[0].length);
  const [amount, second] = [...lead.matchAll(new RegExp(phrase`${damage}( or| for| per)?`, "gi"))];
  const isAtStake = /basic/.test(stated[0]) || paragraphs.some(isDegree);
  const dealt =
    isAtStake && amount && !amount[2] && !second && !/\d (?:[a-z]+ )?or /.test(lead) ? amount[1] : undefined;
  const sentence = dealt
    ? `the target takes ${dealt} with a ${stated[0]}`
    : `the target must attempt a ${stated[0]}${/^ or /.test(after) ? after : ""}`;
  return readEffect([sentence, ...sentences.slice(place + 1)], aimed, reading);
}

export function readStatedRoll(sentences: readonly string[], start: Draft, reading: Reading): Draft | undefined {
  return (
    readBorrowed(sentences, start, reading) ??
    readCheck(sentences, start, reading) ??
    readSave(sentences, start, reading)
  );
}
