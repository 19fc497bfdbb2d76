import type { Passage } from "../../engine/passage.ts";
import type { Combatant, Level, Pool, Pools } from "../../state/records.ts";
import type { Wawn } from "./game.ts";

// A pool has two levels: the true one, and the apparent one that it would have if no silent damage had been dealt.
// Whatever is not silent is worked out on each of them separately, so the apparent level can never betray the true.

export const poolIds = ["health", "psyche"] as const;
export type PoolId = (typeof poolIds)[number];

export function poolsOf({ health, psyche }: Wawn["sheet"]): Pools {
  return { health: { value: health, max: health }, psyche: { value: psyche, max: psyche } };
}

export function trueLevel({ pools }: Combatant<Wawn>, id: PoolId): Pool {
  const pool = pools[id];
  if (!pool) throw new Error(`There is no pool "${id}".`);
  return pool;
}

export function apparentLevel(combatant: Combatant<Wawn>, id: PoolId): Level {
  const pool = trueLevel(combatant, id);
  return pool.apparent ?? pool;
}

/** A change that the table knows of. Silent damage never leaves a creature better off than it seems. */
export function changeOpenly(passage: Passage<Wawn>, id: PoolId, change: (level: Level) => Level): void {
  const apparent = change(apparentLevel(passage.subject, id));
  const { value, max } = change(trueLevel(passage.subject, id));
  passage.setPool(id, { value: Math.min(value, apparent.value), max, apparent });
}

export function changeSilently(passage: Passage<Wawn>, id: PoolId, change: (level: Level) => Level): void {
  const { subject } = passage;
  passage.setPool(id, { ...change(trueLevel(subject, id)), apparent: apparentLevel(subject, id) });
}

export interface Loss {
  amount: number;
  floor?: number;
  /** The percentage of the loss that max loses too. */
  cruelty?: number;
  lowestMax?: number;
}

/** House rulings: a floor never heals, max loses its share of what was really lost, and max has a floor too. */
export function lower({ value, max }: Level, { amount, floor = -Infinity, cruelty = 0, lowestMax = 1 }: Loss): Level {
  const lost = Math.max(0, Math.min(amount, value - floor));
  return { value: value - lost, max: Math.max(Math.min(max, lowestMax), max - Math.floor((lost * cruelty) / 100)) };
}
