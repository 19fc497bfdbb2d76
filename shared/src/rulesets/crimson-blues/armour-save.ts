import type { Passage } from "../../engine/passage.ts";
import { rollWith, tallyOf, totalOf } from "../../mechanics/modifiers.ts";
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
  const { subject, play, cause } = passage;
  const { arm } = subject.sheet;
  const label = "Armour save";
  const versus = `ARM ${arm} against PEN ${pen}`;
  const row = saveTable.find(({ margin }) => margin === Math.max(-3, arm - pen));
  if (!row) {
    passage.test({ label, dice: [], why: versus, outcome: "immune, no roll", mark: "saved", house });
    return "saved";
  }
  const needs = row.savesOn ?? undefined;
  const attacker = cause.source === null ? undefined : play.state.combatants.get(cause.source);
  return rollWith(passage, "save", tallyOf(play, subject, ["save"], { target: attacker }), (eases) => {
    const die = passage.die("save", 6);
    let result: SaveResult = row.halves ? "halved" : "failed";
    if (needs !== undefined && die.face + totalOf(eases) >= needs) result = "saved";
    else if (die.face <= row.criticalUpTo) result = "critical";
    const why = needs === undefined ? `${versus}, no save is possible` : versus;
    const mark = result === "saved" || result === "critical" ? result : undefined;
    passage.test({ label, dice: [die], needs, eases, why, outcome: outcomes[result], mark, house });
    return result;
  });
}
