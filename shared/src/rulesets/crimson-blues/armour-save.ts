import type { Passage } from "../../engine/passage.ts";
import { signed } from "../../wording.ts";
import { rulesOn } from "./conditions.ts";
import type { CrimsonBlues } from "./game.ts";

export type SaveResult = "saved" | "halved" | "failed" | "critical";

/** By ARM less PEN, the best first. A save of null is never made. */
const saveTable: readonly { margin: number; savesOn: number | null; criticalUpTo: number; halves?: true }[] = [
  { margin: 2, savesOn: 2, criticalUpTo: 0, halves: true },
  { margin: 1, savesOn: 3, criticalUpTo: 0 },
  { margin: 0, savesOn: 4, criticalUpTo: 1 },
  { margin: -1, savesOn: 5, criticalUpTo: 1 },
  { margin: -2, savesOn: 6, criticalUpTo: 2 },
  { margin: -3, savesOn: null, criticalUpTo: 3 },
];

const outcomes = { saved: "saved", halved: "fails", failed: "fails", critical: "fails, critical" } as const;

export function rollArmourSave(passage: Passage<CrimsonBlues>, pen: number, house: boolean): SaveResult {
  const { subject, play } = passage;
  const { arm } = subject.sheet;
  const label = "Armour save";
  const versus = `ARM ${arm} against PEN ${pen}`;
  const row = saveTable.find(({ margin }) => margin === Math.max(-3, arm - pen));
  if (!row) {
    passage.test({ label, dice: [], why: versus, outcome: "immune, no roll", mark: "saved", house });
    return "saved";
  }
  const penalties = rulesOn(subject, play.settings).filter(({ toSave }) => toSave);
  const needs = row.savesOn === null ? undefined : penalties.reduce((sum, { toSave = 0 }) => sum + toSave, row.savesOn);
  const die = passage.die("save", 6);
  let result: SaveResult = row.halves ? "halved" : "failed";
  if (needs !== undefined && die.face >= needs) result = "saved";
  else if (die.face <= row.criticalUpTo) result = "critical";
  const reasons = [
    versus,
    ...(needs === undefined
      ? ["no save is possible"]
      : penalties.map((rule) => `${signed(rule.toSave ?? 0)} ${rule.label}`)),
  ];
  const mark = result === "saved" || result === "critical" ? result : undefined;
  passage.test({ label, dice: [die], needs, why: reasons.join(", "), outcome: outcomes[result], mark, house });
  return result;
}
