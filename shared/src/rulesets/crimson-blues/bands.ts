export const bands = ["PBR", "CR", "SR", "AR", "MR", "LR"] as const;
export type Band = (typeof bands)[number];

/** Short, Medium and Long, each a step longer than the one before. */
export const durations = ["SD", "MD", "LD"] as const;
export type Duration = (typeof durations)[number];

const squaresByBand = { CR: 2, SR: 5, AR: 10, MR: 20, LR: 50 } as const;

export function squaresIn(band: Band, { pointBlank }: { pointBlank: number }): number {
  return band === "PBR" ? pointBlank : squaresByBand[band];
}
