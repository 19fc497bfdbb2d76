import type { Passage } from "../../engine/passage.ts";
import type { Healing } from "../../engine/ruleset.ts";
import { endConditions } from "../../mechanics/conditions.ts";
import type { CrimsonBlues } from "./game.ts";
import { isVehicle } from "./sheet.ts";

function mainPool({ subject }: Passage<CrimsonBlues>): string {
  return isVehicle(subject.sheet) ? "res" : "hp";
}

/** Whatever would cost HP costs a vehicle RES. */
export function loseHp(passage: Passage<CrimsonBlues>, amount: number): void {
  passage.deal(amount);
  passage.changePool(mainPool(passage), -amount);
  fall(passage);
}

export function loseChp(passage: Passage<CrimsonBlues>, amount: number): void {
  if (isVehicle(passage.subject.sheet)) {
    passage.adjust("A vehicle has no CHP to lose", -amount, { house: true });
    return;
  }
  passage.deal(amount, { apart: "CHP" });
  passage.changePool("chp", -amount);
  fall(passage);
}

function isSpent({ subject }: Passage<CrimsonBlues>): boolean {
  return Object.values(subject.pools).some(({ value }) => value <= 0);
}

/** A creature with either pool at 0 is down, and its death is the GM's call. A vehicle at 0 is destroyed. */
export function fall(passage: Passage<CrimsonBlues>): void {
  const { status, sheet } = passage.subject;
  if (status !== "dead" && isSpent(passage)) passage.setStatus(isVehicle(sheet) ? "dead" : "down");
}

export function settle(passage: Passage<CrimsonBlues>): void {
  fall(passage);
  if (passage.subject.status === "down" && !isSpent(passage)) passage.setStatus("up");
}

export function heal(passage: Passage<CrimsonBlues>, { amount, pool = mainPool(passage) }: Healing): void {
  passage.write({ kind: "healed", amount });
  passage.changePool(pool, amount);
  settle(passage);
}

export function rest(passage: Passage<CrimsonBlues>, length: "short" | "long"): void {
  if (length === "short") return;
  for (const [id, { max }] of Object.entries(passage.subject.pools)) passage.changePool(id, max);
  endConditions(
    passage,
    ({ id, rule }) => rule !== undefined || passage.play.settings.conditions.some((each) => each.id === id),
  );
  settle(passage);
}
