import { limits } from "../limits.ts";
import { isSameJson } from "../protocol/plain-json.ts";
import type { Creature } from "./creature.ts";

const lastNumber = / (\d{1,6})$/;

/** "Hound 3", within the limit on a name. */
export function numbered(name: string, number: number): string {
  const suffix = ` ${number}`;
  return name.slice(0, limits.nameLength - suffix.length).replace(/\p{Cs}$/u, "") + suffix;
}

export function unnumbered(name: string): string {
  return name.replace(lastNumber, "");
}

/** The numbers that a kind has among some names. The one with no number is the first. */
function numbersOf(kind: string, names: readonly string[]): number[] {
  return names.flatMap((name) => {
    if (name === kind) return [1];
    const number = Number(lastNumber.exec(name)?.[1]);
    return name === numbered(kind, number) ? [number] : [];
  });
}

/** The name as it is for the first of its kind, and then with the next numbers that are free. */
export function namesFor(kind: string, count: number, taken: readonly string[]): string[] {
  const numbers = numbersOf(kind, taken);
  if (count === 1 && numbers.length === 0) return [kind];
  const last = Math.max(0, ...numbers);
  return Array.from({ length: count }, (_, index) => numbered(kind, last + index + 1));
}

/** Each name as it is, unless it is taken by then: that one gets the next number of its kind. */
export function freeNames(wanted: readonly string[], taken: readonly string[]): string[] {
  const names = [...taken];
  for (const name of wanted) names.push(...(names.includes(name) ? namesFor(unnumbered(name), 1, names) : [name]));
  return names.slice(taken.length);
}

type Stats = Pick<Creature, "name" | "sheet" | "weapons"> & Partial<Pick<Creature, "abilities" | "resources">>;

export function haveSameStats(a: Stats, b: Stats): boolean {
  return isSameJson([a.sheet, a.weapons, a.abilities, a.resources], [b.sheet, b.weapons, b.abilities, b.resources]);
}

/**
 * "Hound" for Hound 2 of a pack, but "Agent 47" for Agent 47. A number only counts copies if there are others with the
 * same stats, and at least half as many as it says.
 */
export function kindOf(creature: Stats, combatants: readonly Stats[]): string {
  const kind = unnumbered(creature.name);
  const pack = combatants.filter(
    (each) => [each.name, unnumbered(each.name)].includes(kind) && haveSameStats(each, creature),
  );
  const [number = 1] = numbersOf(kind, [creature.name]);
  return pack.length > 1 && number <= 2 * pack.length ? kind : creature.name;
}
