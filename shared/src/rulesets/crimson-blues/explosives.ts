import type { DiceTerm } from "../../dice/expression.ts";
import type { Band } from "./bands.ts";

export const explosiveClasses = ["L.EXP", "M.EXP", "H.EXP", "SH.EXP", "DM.EXP", "ST.EXP"] as const;
export type ExplosiveClass = (typeof explosiveClasses)[number];

export interface Fragments {
  /** How many strike a creature. */
  count: DiceTerm;
  full: Band;
  reduced?: Band;
  /** What each one deals, as kinetic damage. */
  each: DiceTerm;
  pen: number;
}

const dice = (count: number, sides: number): DiceTerm => ({ count, sides });

export const explosives: Record<ExplosiveClass, { blast?: Band | "everything"; fragments?: Fragments }> = {
  "L.EXP": { fragments: { count: dice(1, 3), full: "PBR", each: dice(1, 3), pen: 0 } },
  "M.EXP": { blast: "PBR", fragments: { count: dice(1, 6), full: "PBR", reduced: "CR", each: dice(1, 6), pen: 1 } },
  "H.EXP": { blast: "CR", fragments: { count: dice(2, 6), full: "CR", reduced: "SR", each: dice(1, 6), pen: 1 } },
  "SH.EXP": { blast: "SR", fragments: { count: dice(4, 6), full: "SR", reduced: "AR", each: dice(2, 6), pen: 1 } },
  "DM.EXP": { blast: "MR" },
  "ST.EXP": { blast: "everything" },
};

export function blastOf(explosive: ExplosiveClass | undefined): Band | "everything" | undefined {
  return explosive && explosives[explosive].blast;
}
