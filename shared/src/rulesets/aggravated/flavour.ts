import type { Hit } from "../d20/game.ts";
import { hasTag } from "../d20/profile.ts";

export interface Flavour {
  flavour: "superficial" | "aggravated";
  why: string;
  house?: boolean;
}

/** A hit is one damage roll, and all of it has one flavour. */
export function flavourOf({ profile, dice }: Hit): Flavour {
  for (const flavour of ["aggravated", "superficial"] as const) {
    if (hasTag(profile, flavour)) return { flavour, why: "the profile says so", house: true };
  }
  if (dice.length === 0) return { flavour: "superficial", why: "no dice were rolled", house: true };
  if (dice.some(({ face }) => face === 1)) return { flavour: "superficial", why: "a die showed 1" };
  const largest = Math.max(...dice.map(({ sides }) => sides));
  if (largest >= 8) return { flavour: "aggravated", why: `the largest die is a d${largest}, and no die showed 1` };
  return { flavour: "superficial", why: `the largest die is a d${largest}`, house: largest === 7 };
}
