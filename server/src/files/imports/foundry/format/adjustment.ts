// The file of an elite or a weak creature has the plain one's numbers, and Foundry adjusts them as it loads.
import type { FoundryCreature } from "./creature-file.ts";

/** From each level on, the HP that are gained or lost. */
const hpFromLevel = {
  elite: [
    [20, 30],
    [5, 20],
    [2, 15],
    [-Infinity, 10],
  ],
  weak: [
    [21, -30],
    [6, -20],
    [3, -15],
    [1, -10],
  ],
} as const;

export function adjustmentOf({ attributes: { adjustment } }: FoundryCreature): number {
  return adjustment ? { elite: 2, weak: -2 }[adjustment] : 0;
}

export function adjusted(plain: FoundryCreature): FoundryCreature {
  if (!plain.attributes.adjustment) return plain;
  const by = adjustmentOf(plain);
  const level = plain.details.level ?? 0;
  const [, hp = 0] = hpFromLevel[plain.attributes.adjustment].find(([from]) => level >= from) ?? [];
  const creature = structuredClone(plain);
  const { attributes, details, perception, saves, skills, strikes } = creature;
  details.level = level + Math.sign(by);
  attributes.hp.max = Math.max(1, attributes.hp.max + hp);
  perception.mod += by;
  for (const statistic of [attributes.ac, ...Object.values(saves)]) statistic.value += by;
  for (const strike of strikes) strike.bonus += by;
  for (const skill of Object.values(skills).flatMap((each) => [each, ...each.special])) {
    if (skill.base !== undefined) skill.base += by;
  }
  return creature;
}
