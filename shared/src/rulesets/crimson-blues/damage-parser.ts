import { isRefusal, type Refusal } from "../../refusal.ts";
import type { Scanner } from "../../scanner.ts";
import { type DamageType, damageTypes, formatType } from "./damage-types.ts";
import type { Damage } from "./profile.ts";
import type { Sheet } from "./sheet.ts";

const stats = ["str", "end", "dex"] as const;

const patterns = {
  dice: /\s*(?:(\d+)\s*)?d\s*(\d+)/iy,
  number: /\s*(?:(\d+)|(STR|END|DEX)(?![a-z]))/iy,
  bonus: /\s*([+-])(?=\s*(?:\d|STR|END|DEX))/iy,
  divisor: /\s*\/\s*(\d+)/y,
  type: /\s*(?:(DR|CR|EXP|BURN|FIRE|CHEM|RAD|EMP|PSI)(?:\s*(?:-\s*)?DMG)?|DMG)(?![a-z])/iy,
  joiner: /\s*[/-]/y,
};

export const startsDamage = /\d|d\s*\d|(?:STR|END|DEX)(?![a-z])/iy;
export const anyWord = /\s*([\p{L}\p{N}.-]+|\S)/uy;

/** Whether what a profile comes to may depend on its wielder. */
export function namesStat(text: string): boolean {
  return /STR|END|DEX/i.test(text);
}

/** Reads an amount and its types: `7d6 EXP-DMG/BURN-DMG`, `1d6 / 2 CR-DMG`, `STR DMG`. */
export function readDamage(scanner: Scanner, sheet: Sheet | undefined): Damage | Refusal {
  const start = scanner.position;
  const [dice, count = "1", sides] = scanner.take(patterns.dice) ?? [];
  if (dice && (Number(count) < 1 || Number(sides) < 1)) return scanner.mistake(`"${dice.trim()}" rolls nothing`, start);
  let bonus = dice ? 0 : readNumber(scanner, sheet);
  for (let sign = scanner.take(patterns.bonus); sign && !isRefusal(bonus); sign = scanner.take(patterns.bonus)) {
    if (scanner.peek(patterns.dice)) return scanner.mistake("Give each set of dice its own damage type");
    const more = readNumber(scanner, sheet);
    bonus = isRefusal(more) ? more : bonus + (sign[1] === "-" ? -more : more);
  }
  if (isRefusal(bonus)) return bonus;
  const divisor = Number(scanner.take(patterns.divisor)?.[1] ?? 1);
  if (divisor < 1 || !Number.isSafeInteger(divisor)) return scanner.mistake("Damage cannot be divided by that", start);
  const types = readTypes(scanner);
  if (isRefusal(types)) return types;
  const amount = dice
    ? { count: Number(count), sides: Number(sides), bonus }
    : { count: 0, sides: undefined, bonus: Math.max(0, bonus) };
  return { ...amount, divisor, types };
}

function readNumber(scanner: Scanner, sheet: Sheet | undefined): number | Refusal {
  const start = scanner.position;
  const [, digits, name] = scanner.take(patterns.number) ?? [];
  if (digits) return Number(digits);
  const stat = stats.find((each) => each === name?.toLowerCase());
  if (!stat) return scanner.mistake("A number is missing", start);
  const lack = sheet ? "the sheet does not give it" : "there is no attacker to take it from";
  return sheet?.[stat] ?? scanner.mistake(`The profile uses ${stat.toUpperCase()}, but ${lack}`, start);
}

function readTypes(scanner: Scanner): DamageType[] | Refusal {
  const types: DamageType[] = [];
  do {
    const start = scanner.position;
    const match = scanner.take(patterns.type);
    const name = match && (match[1] ?? "DMG").toUpperCase().replace("FIRE", "BURN");
    const type = damageTypes.find((each) => each === name);
    if (!type) {
      const word = scanner.peek(/[\p{L}.-]+/uy)?.[0];
      return word
        ? scanner.unknown(word, [...damageTypes.map(formatType), "PEN"])
        : scanner.mistake("A damage type such as DMG is missing");
    }
    if (types.includes(type)) return scanner.mistake(`${formatType(type)} is written twice`, start);
    types.push(type);
  } while (scanner.take(patterns.joiner));
  return types;
}
