import { checkDiceLimits, diceOf } from "../../dice/expression.ts";
import { limits } from "../../limits.ts";
import { onceForText } from "../../once-for.ts";
import { isRefusal, type Refusal } from "../../refusal.ts";
import { checkProfileLength, Scanner } from "../../scanner.ts";
import { bands, type Duration, durations } from "./bands.ts";
import { anyWord, namesStat, readDamage, startsDamage } from "./damage-parser.ts";
import { damageTypes, formatType } from "./damage-types.ts";
import { type ExplosiveClass, explosiveClasses, explosives } from "./explosives.ts";
import {
  type CloudProfile,
  type Damage,
  type Effect,
  formatEffect,
  type ModifierCode,
  modifierConditions,
  type Profile,
} from "./profile.ts";
import type { Settings } from "./settings.ts";
import type { Sheet } from "./sheet.ts";

const otherSpellings = new Map([
  ["ND", "NDM"],
  ["NF", "NFR"],
  ["RIP", "SBL"],
  ["ELC", "EMP"],
]);

const vocabulary = [
  ...["NDM", "NFR", "AOE", "SMK", "PEN"],
  ...Object.keys(modifierConditions),
  ...explosiveClasses,
  ...damageTypes.map(formatType),
];

const patterns = {
  separators: /[\s|,;[\]]*/y,
  andDamage: /\+(?=\s*(?:\d|d\s*\d))/iy,
  pen: /(\d+)\s*(?:PEN|AP)(?![a-z])|(?:PEN|AP)\s*(?::\s*)?(\d+)(?!\d|\s*d\s*\d)/iy,
  explosive: /(L|M|H|SH|DM|ST)\s*(?:[.-]\s*)?EXP(?![a-z])\.?/iy,
  cloud: /AOE(?![a-z])/iy,
  cloudPart: /\s*(?:[-/]\s*)?([a-z]+)/iy,
  open: /\s*\(/y,
  close: /\)/y,
  word: /([a-z]+)(?![a-z]|\s*-\s*DMG)((?:\s*\+)*)/iy,
};

/** The items of a profile, or of the brackets of an AOE, as they were written. */
interface Items {
  damage: Damage[];
  modifiers: Effect["modifiers"][number][];
  clouds: CloudProfile[];
  pen?: number;
  explosive?: ExplosiveClass;
  smoke?: Duration;
  noDamage?: boolean;
  noFragments?: boolean;
}

interface Reading {
  scanner: Scanner;
  sheet: Sheet | undefined;
  isInCloud: boolean;
}

const remembered = onceForText<Profile | Refusal>();

export function parseProfile(text: string, settings: Settings, sheet?: Sheet): Profile | Refusal {
  const read = (): Profile | Refusal => readProfile(text, settings, sheet);
  return namesStat(text) ? read() : remembered(settings, text, read);
}

function readProfile(text: string, settings: Settings, sheet: Sheet | undefined): Profile | Refusal {
  const scanner = new Scanner(text);
  const items = checkProfileLength(text) ?? readItems({ scanner, sheet, isInCloud: false });
  if (isRefusal(items)) return items;
  if (!scanner.isAtEnd) return scanner.mistake('This ")" closes nothing');
  if (!saysAnything(items)) return scanner.mistake('A profile needs damage, such as "3d6 DMG", or "NDM"', 1);

  const effect = effectOf(items);
  const allDamage = [items, ...items.clouds.map((cloud) => cloud.effect)].flatMap(({ damage }) => damage);
  const excess = checkDiceLimits(allDamage.map(({ count, sides = 1, bonus }) => diceOf(count, sides, bonus)));
  if (excess) return excess;

  const isExplosive = items.damage.some(({ types }) => types.includes("EXP"));
  const explosive = items.explosive ?? (isExplosive ? settings.defaultExplosive : undefined);
  const fragments =
    explosive && effect.damage.length > 0 && !items.noFragments ? explosives[explosive].fragments : undefined;
  const nothing = { damage: [], pen: 0, modifiers: [] };
  const smoke = items.smoke && { radius: settings.smokeRadius, duration: items.smoke, smoke: true, effect: nothing };
  return { ...effect, explosive, fragments, clouds: smoke ? [...items.clouds, smoke] : items.clouds };
}

function saysAnything({ damage, modifiers, clouds, smoke, noDamage }: Items): boolean {
  return damage.length + modifiers.length + clouds.length > 0 || smoke !== undefined || noDamage === true;
}

function effectOf({ damage, pen = 0, modifiers, noDamage }: Items): Effect {
  return { damage: noDamage ? [] : damage, pen, modifiers };
}

function readItems(reading: Reading): Items | Refusal {
  const { scanner } = reading;
  const items: Items = { damage: [], modifiers: [], clouds: [] };
  for (
    scanner.take(patterns.separators);
    !scanner.isAtEnd && !scanner.peek(patterns.close);
    scanner.take(patterns.separators)
  ) {
    const mistake = readItem(reading, items);
    if (mistake) return mistake;
  }
  return items;
}

function readItem(reading: Reading, items: Items): Refusal | undefined {
  const { scanner, sheet, isInCloud } = reading;
  if (items.damage.length > 0) scanner.take(patterns.andDamage);
  const start = scanner.position;

  const pen = scanner.take(patterns.pen);
  if (pen) {
    if (items.pen !== undefined) return scanner.mistake("PEN is written twice", start);
    items.pen = Math.min(limits.number, Number(pen[1] ?? pen[2]));
    return undefined;
  }
  if (scanner.peek(startsDamage)) {
    const damage = readDamage(scanner, sheet);
    if (isRefusal(damage)) return damage;
    items.damage.push(damage);
    return undefined;
  }
  const explosive = scanner.take(patterns.explosive)?.[1]?.toUpperCase();
  if (explosive) {
    if (isInCloud) return scanner.mistake("An explosive class belongs outside the AOE's brackets", start);
    if (items.explosive) return scanner.mistake("There are two explosive classes", start);
    items.explosive = explosiveClasses.find((each) => each === `${explosive}.EXP`);
    return undefined;
  }
  if (scanner.take(patterns.cloud)) {
    const cloud = isInCloud ? scanner.mistake("An AOE cannot hold another AOE", start) : readCloud(reading);
    if (isRefusal(cloud)) return cloud;
    items.clouds.push(cloud);
    return undefined;
  }
  return readModifier(scanner, items);
}

function readModifier(scanner: Scanner, items: Items): Refusal | undefined {
  const start = scanner.position;
  const written = scanner.peek(anyWord)?.[1] ?? "";
  const [, word = "", pluses = ""] = scanner.take(patterns.word) ?? [];
  const code = otherSpellings.get(word.toUpperCase()) ?? word.toUpperCase();
  const duration = durations[pluses.split("+").length - 1] ?? "LD";
  if (code === "NDM") items.noDamage = true;
  else if (code === "NFR") items.noFragments = true;
  else if (code === "SMK") items.smoke = duration;
  else if (isModifierCode(code)) items.modifiers.push({ code, duration });
  else if (vocabulary.includes(written.toUpperCase()))
    return scanner.mistake(`${written} needs an amount before it`, start);
  else return scanner.unknown(written, vocabulary, start);
}

function isModifierCode(code: string): code is ModifierCode {
  return Object.hasOwn(modifierConditions, code);
}

function readCloud({ scanner, sheet }: Reading): CloudProfile | Refusal {
  const example = 'as in "AOE-CR/SD (1d6 CHEM-DMG | PSN)"';
  function readPart<Word extends string>(what: string, words: readonly Word[]): Word | Refusal {
    const word = scanner.take(patterns.cloudPart)?.[1];
    if (!word) return scanner.mistake(`The AOE needs ${what}, ${example}`);
    return (
      words.find((each) => each === word.toUpperCase()) ?? scanner.unknown(word, words, scanner.index - word.length + 1)
    );
  }
  const radius = readPart("a radius", bands);
  if (isRefusal(radius)) return radius;
  const duration = readPart("a duration", durations);
  if (isRefusal(duration)) return duration;
  const start = scanner.position;
  const items = scanner.take(patterns.open) && readItems({ scanner, sheet, isInCloud: true });
  if (isRefusal(items)) return items;
  if (!items || !saysAnything(items)) return scanner.mistake(`The AOE needs an effect in brackets, ${example}`, start);
  if (!scanner.take(patterns.close)) return scanner.mistake('This "(" is never closed', start);
  const effect = effectOf(items);
  // The cloud keeps its effect as text, which has to be read again later.
  return checkProfileLength(formatEffect(effect)) ?? { radius, duration, smoke: items.smoke !== undefined, effect };
}
