import { sumOf } from "../../dice/dice.ts";
import type { Passage } from "../../engine/passage.ts";
import { plural } from "../../wording.ts";
import { squaresIn } from "./bands.ts";
import type { Fragments } from "./explosives.ts";
import type { CrimsonBlues } from "./game.ts";
import type { Effect } from "./profile.ts";

export function fragmentEffect({ each, pen }: Fragments): Effect {
  return {
    damage: [{ count: each.count, sides: each.sides, bonus: 0, divisor: 1, types: ["DMG"] }],
    pen,
    modifiers: [],
  };
}

/** How many fragments strike a creature this far from the burst. */
export function rollFragmentCount(passage: Passage<CrimsonBlues>, fragments: Fragments, distance: number): number {
  const { settings } = passage.play;
  const { outerRingPenalty } = settings;
  const dice = passage.dice("frags", { dice: [fragments.count], bonus: 0 });
  const rule = distance > squaresIn(fragments.full, settings) ? settings.woundRadius : "off";
  const { count, why } = {
    off: { count: sumOf(dice), why: undefined },
    total: { count: Math.max(0, sumOf(dice) - outerRingPenalty), why: `outer ring: ${outerRingPenalty} fewer` },
    "per-die": {
      count: dice.reduce((sum, { face }) => sum + Math.max(0, face - outerRingPenalty), 0),
      why: `outer ring: each die counts ${outerRingPenalty} less`,
    },
  }[rule];
  const outcome = plural(count, "fragment strikes", "fragments strike");
  passage.test({ label: "Fragments", dice, why, numbersOf: null, outcome, house: rule === "per-die" });
  return count;
}
