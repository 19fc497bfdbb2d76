import type { ConditionInfo } from "../../engine/ruleset.ts";
import { instancesOf } from "../../mechanics/conditions.ts";
import type { Combatant } from "../../state/records.ts";
import type { CrimsonBlues } from "./game.ts";
import { baseMov, type Sheet, type Weapon } from "./sheet.ts";

export const vehicleDamage = {
  engine: { id: "engine-hit", label: "Engine Hit", stacks: true, description: "One engine is out, until repaired." },
  weapon: {
    id: "weapon-hit",
    label: "Weapon Hit",
    stacks: true,
    description: "One weapon or turret is out, until repaired.",
  },
} satisfies Record<string, ConditionInfo>;

export const crew = {
  of: ({ vehicle }: Sheet): readonly string[] => vehicle?.crew ?? [],
  with: (sheet: Sheet, ids: string[]): Sheet =>
    sheet.vehicle ? { ...sheet, vehicle: { ...sheet.vehicle, crew: ids } } : sheet,
};

export function movAfterEngineHits(combatant: Combatant<CrimsonBlues>): number {
  const engines = combatant.sheet.vehicle?.engines ?? 1;
  const working = Math.max(0, engines - instancesOf(combatant, vehicleDamage.engine.id).length);
  return Math.floor((baseMov(combatant.sheet) * working) / engines);
}

/** Each Weapon Hit takes out the first weapon still working, with all that share its turret. */
export function jamOf(combatant: Combatant<CrimsonBlues>, weapon: Weapon): string | undefined {
  const mountOf = ({ id, turret }: Weapon): string => (turret === undefined ? `weapon ${id}` : `turret ${turret}`);
  const mounts = [...new Set(combatant.weapons.map(mountOf))];
  const isOut = mounts.indexOf(mountOf(weapon)) < instancesOf(combatant, vehicleDamage.weapon.id).length;
  return isOut ? `${weapon.name} is disabled by a Weapon Hit.` : undefined;
}
