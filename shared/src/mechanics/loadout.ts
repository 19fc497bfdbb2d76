import { type DiceExpression, flat, parseDice } from "../dice/expression.ts";
import type { Ruleset } from "../engine/ruleset.ts";
import type { Item } from "../protocol/gear.ts";
import { concerning, isRefusal, type Refusal, refuse } from "../refusal.ts";
import type { Combatant, Game, Pools } from "../state/records.ts";
import { validate } from "../validation.ts";

/** The parts of a combatant that its ruleset has a say in. */
export type Loadout = Pick<Combatant, "sheet" | "weapons" | "items">;

export interface LoadoutInput {
  sheet: unknown;
  weapons?: readonly unknown[] | undefined;
  items?: readonly Item[] | undefined;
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
  const loadout = { sheet, weapons, items: input.items ?? [] };
  return checkLoadout(ruleset, settings, loadout) ?? loadout;
}

export function checkLoadout(ruleset: Ruleset, settings: Game["settings"], loadout: Loadout): Refusal | undefined {
  const { sheet, weapons, items } = loadout;
  for (const gear of [weapons, items]) {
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
  return undefined;
}

export function readAmount(amount: number | string): DiceExpression | Refusal {
  return typeof amount === "number" ? flat(amount) : parseDice(amount);
}

export function checkPool(pools: Pools, pool: string): Refusal | undefined {
  if (Object.hasOwn(pools, pool)) return undefined;
  return refuse("invalid", `There is no pool "${pool}"; use ${Object.keys(pools).join(" or ")}.`);
}
