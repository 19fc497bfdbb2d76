import { z } from "zod";
import { readAmount } from "../dice/expression.ts";
import type { Rules } from "../engine/known-conditions.ts";
import type { Ruleset } from "../engine/ruleset.ts";
import { limits } from "../limits.ts";
import { checkPool } from "../mechanics/healing.ts";
import { type PlacedFault, sheetFaults as ruleFaults, settingsFaults } from "../mechanics/references.ts";
import { abilitySchema, resourceSchema } from "../protocol/abilities.ts";
import { tacticsSchema } from "../protocol/autoplay.ts";
import { itemSchema } from "../protocol/gear.ts";
import { isRefusal, type Refusal, type RefusalCode } from "../refusal.ts";
import type { Game } from "../state/records.ts";
import { complaintsAbout, nameSchema } from "../validation.ts";
import { capitalised } from "../wording.ts";
import type { Values } from "./fields.ts";
import { withIds, withListIds } from "./ids.ts";

const valuesSchema = z.record(z.string(), z.unknown());
const reachSchema = z.int().min(0).max(limits.boardSide).optional();

/** A combatant before it is on a board, as a form, a roster or a library holds it. */
export const creatureSchema = z.strictObject({
  name: nameSchema.meta({ title: "Name" }),
  side: z.string().trim().max(limits.nameLength).optional().meta({ title: "Side" }),
  size: z.int().min(1).max(limits.combatantSize).optional().meta({ title: "Size" }),
  hidden: z.boolean().optional().meta({ title: "Hidden" }),
  playable: z.boolean().optional().meta({ title: "Free character" }),
  darkvision: reachSchema.meta({ title: "Darkvision" }),
  light: reachSchema.meta({ title: "Carried light" }),
  tactics: tacticsSchema.optional().meta({ title: "Tactics" }),
  sheet: valuesSchema,
  weapons: z.array(valuesSchema).max(limits.weapons).default([]),
  items: z.array(valuesSchema).max(limits.weapons).default([]),
  abilities: z.array(valuesSchema).max(limits.abilities).default([]),
  resources: z.array(valuesSchema).max(limits.resources).default([]),
});
export type Creature = z.infer<typeof creatureSchema>;

/** A creature whose plain fields have not been checked yet. */
export type Draft = Values & Pick<Creature, "sheet" | "weapons" | "items" | "abilities" | "resources">;

/** A sentence about the field at a path such as `weapons.0.profile`. */
export interface Fault {
  path: string[];
  code: RefusalCode;
  message: string;
  position?: number | undefined;
}

export type { Rules };

export function faultsAgainst(schema: z.ZodType, input: unknown, ...within: string[]): Fault[] {
  return complaintsAbout(schema, input).map(({ path, code, complaint }) => ({
    path: [...within, ...path],
    code,
    message: `${capitalised(complaint.replace(/^(is|has|needs|already) /, "this $1 "))}.`,
  }));
}

function faultAt(path: string[], result: unknown): Fault[] {
  return isRefusal(result) ? [{ path, ...result.error }] : [];
}

/** Everything that the `add` command would object to in a creature, field by field. */
export function faultsOf(rules: Rules, creature: Draft): Fault[] {
  const sheet = rules.ruleset.sheetSchema.safeParse(creature.sheet).data;
  const pools = sheet && rules.ruleset.poolsOf(sheet);
  return [
    ...faultsAgainst(creatureSchema, creature),
    ...(sheet
      ? sheetFaults(rules, creature.sheet, sheet)
      : faultsAgainst(rules.ruleset.sheetSchema, creature.sheet, "sheet")),
    ...withIds(creature.weapons).flatMap((weapon, index) => weaponFaults(rules, weapon, sheet, "weapons", `${index}`)),
    ...withIds(creature.items).flatMap((given, index) => {
      const path = ["items", `${index}`];
      const item = itemSchema.safeParse(given).data;
      if (!item) return faultsAgainst(itemSchema, given, ...path);
      const pool: Refusal | undefined = pools && item.pool !== undefined ? checkPool(pools, item.pool) : undefined;
      return [...faultAt([...path, "amount"], readAmount(item.amount)), ...faultAt([...path, "pool"], pool)];
    }),
    ...abilityFaults(rules, withListIds(creature), sheet),
  ];
}

function placed(faults: Iterable<PlacedFault>): Fault[] {
  return Array.from(faults, ({ path, refusal }) => ({ path, ...refusal.error }));
}

/** An unfinished entry stands in by its id alone, so that the rules which name it are not blamed as well. */
function abilityFaults(rules: Rules, creature: Draft, sheet: Game["sheet"] | undefined): Fault[] {
  const { sheetSchema, weaponSchema, typical } = rules.ruleset;
  const read = <Entry>(schema: z.ZodType<Entry>, list: Values[], blank: Values): Entry[] =>
    list.map((each) => schema.safeParse(each).data ?? schema.parse({ name: "Unfinished", ...blank, id: each.id }));
  const owner = {
    sheet: sheet ?? sheetSchema.parse(typical.sheet),
    weapons: read(weaponSchema, creature.weapons, typical.weapon),
    abilities: read(abilitySchema, creature.abilities, {}),
    resources: read(resourceSchema, creature.resources, { max: 0 }),
  };
  return [
    ...creature.abilities.flatMap((each, index) => faultsAgainst(abilitySchema, each, "abilities", `${index}`)),
    ...creature.resources.flatMap((each, index) => faultsAgainst(resourceSchema, each, "resources", `${index}`)),
    ...placed(ruleFaults(rules, owner)),
  ];
}

/** Everything that the `settings` command would object to in the settings themselves. */
export function faultsOfSettings(ruleset: Ruleset, values: Values): Fault[] {
  const settings = ruleset.settingsSchema.safeParse(values).data;
  if (!settings) return faultsAgainst(ruleset.settingsSchema, values);
  return placed(settingsFaults({ ruleset, settings })).map((fault) => ({ ...fault, path: fault.path.slice(1) }));
}

/** `checkSheet` names no field, so each is tried alone on an ordinary sheet. */
function sheetFaults({ ruleset, settings }: Rules, given: Values, sheet: Game["sheet"]): Fault[] {
  const refusal = ruleset.checkSheet?.(sheet, settings);
  if (!refusal) return [];
  const faults = Object.entries(given).flatMap(([key, value]) => {
    const alone = ruleset.sheetSchema.safeParse({ ...ruleset.typical.sheet, [key]: value }).data;
    return faultAt(["sheet", key], alone && ruleset.checkSheet?.(alone, settings));
  });
  return faults.length > 0 ? faults : faultAt(["sheet"], refusal);
}

function weaponFaults(
  { ruleset, settings }: Rules,
  weapon: Values,
  sheet: Game["sheet"] | undefined,
  ...path: string[]
): Fault[] {
  const faults = faultsAgainst(ruleset.weaponSchema, weapon, ...path);
  const { profile } = weapon;
  if (typeof profile !== "string" || profile.length > limits.profileLength) return faults;
  return [...faults, ...faultAt([...path, "profile"], ruleset.parseProfile(profile, settings, sheet))];
}
