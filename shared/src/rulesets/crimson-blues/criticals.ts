import { diceOf } from "../../dice/expression.ts";
import type { Passage } from "../../engine/passage.ts";
import { inflict } from "../../mechanics/conditions.ts";
import { crewOf } from "../../mechanics/crew.ts";
import { inflictCondition } from "./conditions.ts";
import { typeRules } from "./damage-types.ts";
import type { CrimsonBlues } from "./game.ts";
import { fall, loseChp } from "./pools.ts";
import type { DiceGroup } from "./profile.ts";
import { isVehicle } from "./sheet.ts";
import { vehicleDamage } from "./vehicles.ts";

/** Each table has a row for 1, 2 and 3, and a last row for 4 to 6. */
type CriticalTable<Row> = readonly [
  Row & { name: string },
  Row & { name: string },
  Row & { name: string },
  Row & { name: string },
];

const creatureTable: CriticalTable<{ condition: string }> = [
  { name: "Headshot", condition: "headshot" },
  { name: "Limb Shot", condition: "crippled" },
  { name: "Artery Shot", condition: "severe-bleeding" },
  { name: "Laceration", condition: "bleeding" },
];

const vehicleTable: CriticalTable<{ part: "ammo" | "weapon" | "engine" | "crew" }> = [
  { name: "Ammo Hit", part: "ammo" },
  { name: "Weapon Hit", part: "weapon" },
  { name: "Engine Hit", part: "engine" },
  { name: "Crew Hit", part: "crew" },
];

function rollOn<Row>(passage: Passage<CrimsonBlues>, table: CriticalTable<Row>): Row {
  const die = passage.die("critEffect", 6);
  const row = table[die.face - 1] ?? table[3];
  passage.test({ label: "Critical effect", dice: [die], outcome: row.name });
  return row;
}

/** Applies a critical. Returns whether it was a Crew Hit, which is a further hit and so the caller's to resolve. */
export function applyCritical(passage: Passage<CrimsonBlues>, groups: readonly DiceGroup[]): boolean {
  const { settings } = passage.play;
  const onVehicle = isVehicle(passage.subject.sheet);
  const kinetic = groups.find(({ type }) => typeRules[type].critDamage);
  if (kinetic && !onVehicle) {
    const die = diceOf(1, kinetic.sides ?? settings.defaultDie);
    const options = { purpose: "critDamage", divisor: 2, house: kinetic.sides === undefined } as const;
    loseChp(passage, passage.roll("Critical damage", die, options).total);
  }
  let isCrewHit = false;
  if (groups.some(({ type }) => typeRules[type].critTable)) {
    if (onVehicle) isCrewHit = damageVehicle(passage);
    else inflictCondition(passage, rollOn(passage, creatureTable).condition);
  }
  for (const condition of new Set(groups.flatMap(({ type }) => typeRules[type].critCondition ?? []))) {
    inflictCondition(passage, condition, settings.criticalDuration, true);
  }
  return isCrewHit;
}

function damageVehicle(passage: Passage<CrimsonBlues>): boolean {
  const { part } = rollOn(passage, vehicleTable);
  if (part === "engine" || part === "weapon") inflict(passage, vehicleDamage[part]);
  if (part === "ammo") igniteAmmo(passage);
  return part === "crew";
}

function igniteAmmo(passage: Passage<CrimsonBlues>): void {
  const { play, cause } = passage;
  const { ammoHitHp } = play.settings;
  passage.note(`The ammunition ignites, destroying the vehicle and dropping its crew to ${ammoHitHp} HP`, {
    house: true,
  });
  passage.setStatus("dead");
  for (const member of crewOf(play, passage.subject)) {
    const inferno = play.passage(member, { ...cause, title: "Ammo Hit" });
    for (const [id, { value }] of Object.entries(member.pools)) {
      if (id !== "chp") inferno.changePool(id, Math.min(0, ammoHitHp - value));
    }
    fall(inferno);
  }
}
