import { readAmount } from "../dice/expression.ts";
import type { Ruleset } from "../engine/ruleset.ts";
import type { Ability, Resource } from "../protocol/abilities.ts";
import type { Item } from "../protocol/gear.ts";
import { concerning, isRefusal, type Refusal, refuse } from "../refusal.ts";
import type { Game } from "../state/records.ts";
import { validate } from "../validation.ts";
import { checkPool } from "./healing.ts";
import { firstFault, type Owner, sheetFaults } from "./references.ts";

/** The parts of a combatant that its ruleset has a say in. */
export interface Loadout extends Owner {
  items: readonly Item[];
}

export interface LoadoutInput {
  sheet: unknown;
  weapons?: readonly unknown[] | undefined;
  items?: readonly Item[] | undefined;
  abilities?: readonly Ability[] | undefined;
  resources?: readonly Resource[] | undefined;
}

export function readLoadout(ruleset: Ruleset, settings: Game["settings"], input: LoadoutInput): Loadout | Refusal {
  const sheet = validate(ruleset.sheetSchema, input.sheet, "sheet");
  if (isRefusal(sheet)) return sheet;
  const weapons: Game["weapon"][] = [];
  for (const [index, each] of (input.weapons ?? []).entries()) {
    const weapon = validate(ruleset.weaponSchema, each, `weapons.${index}`);
    if (isRefusal(weapon)) return weapon;
    weapons.push(weapon);
  }
  const { items = [], abilities = [], resources = [] } = input;
  const loadout = { sheet, weapons, items, abilities, resources };
  return checkLoadout(ruleset, settings, loadout) ?? loadout;
}

export function checkLoadout(ruleset: Ruleset, settings: Game["settings"], loadout: Loadout): Refusal | undefined {
  const { sheet, weapons, items, abilities, resources } = loadout;
  for (const gear of [weapons, items, abilities, resources]) {
    const twin = gear.find(({ id }, index) => gear.findIndex((other) => other.id === id) !== index);
    if (twin) return refuse("invalid", `The id "${twin.id}" is used twice.`);
  }
  for (const { name, amount, pool } of items) {
    const fault = [readAmount(amount), pool !== undefined && checkPool(ruleset.poolsOf(sheet), pool)].find(isRefusal);
    if (fault) return concerning(name, fault);
  }
  const sheetFault = ruleset.checkSheet?.(sheet, settings);
  if (sheetFault) return sheetFault;
  for (const { name, profile } of weapons) {
    const parsed = ruleset.parseProfile(profile, settings, sheet);
    if (isRefusal(parsed)) return concerning(name, parsed);
  }
  return firstFault(sheetFaults({ ruleset, settings }, loadout));
}
