import type { Dice } from "@affray/shared/dice/dice";

/** The item at `index`, going round the list as often as it takes. */
export function cycled<T>(items: readonly T[], index: number): T {
  const item = items[index % items.length];
  if (item === undefined) throw new Error("There is nothing to choose from.");
  return item;
}

/** All the items, starting from a random one. */
export function rotated<T>(dice: Dice, items: readonly T[]): T[] {
  const start = items.length > 1 ? dice.roll(items.length) - 1 : 0;
  return [...items.slice(start), ...items.slice(0, start)];
}

/** The wait for the next of events that come independently of each other. */
export function exponential(dice: Dice, mean: number): number {
  return -mean * Math.log(dice.roll(1_000_000) / 1_000_000);
}
