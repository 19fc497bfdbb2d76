import { z } from "zod";
import type { Ruleset } from "../engine/ruleset.ts";
import { limits } from "../limits.ts";
import { checkPool } from "../mechanics/loadout.ts";
import { readAmount } from "../mechanics/references.ts";
import { itemSchema } from "../protocol/gear.ts";
import { isRefusal, type Refusal, type RefusalCode } from "../refusal.ts";
import type { Game } from "../state/records.ts";
import { complaintsAbout, idSchema, nameSchema } from "../validation.ts";
import { capitalised, slug } from "../wording.ts";
import type { Values } from "./fields.ts";

const valuesSchema = z.record(z.string(), z.unknown());

/** A combatant before it is on a board, as a form, a roster or a library holds it. */
export const creatureSchema = z.strictObject({
  name: nameSchema.meta({ title: "Name" }),
  side: z.string().trim().max(limits.nameLength).optional().meta({ title: "Side" }),
  size: z.int().min(1).max(limits.combatantSize).optional().meta({ title: "Size" }),
  hidden: z.boolean().optional().meta({ title: "Hidden" }),
  playable: z.boolean().optional().meta({ title: "Free character" }),
  sheet: valuesSchema,
  weapons: z.array(valuesSchema).max(limits.weapons).default([]),
  items: z.array(valuesSchema).max(limits.weapons).default([]),
});
export type Creature = z.infer<typeof creatureSchema>;

/** A sentence about the field at a path such as `weapons.0.profile`. */
export interface Fault {
  path: string[];
  code: RefusalCode;
  message: string;
  position?: number | undefined;
}

export interface Rules {
  ruleset: Ruleset;
  settings: Game["settings"];
}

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
export function faultsOf(rules: Rules, creature: Values & Pick<Creature, "sheet" | "weapons" | "items">): Fault[] {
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
  ];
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

/** Gives each weapon, item or condition that has no id of its own one made from its name. */
export function withIds(gear: readonly Values[]): Values[] {
  const taken = new Set(gear.map(({ id }) => id));
  const seen = new Set<unknown>();
  return gear.map((each) => {
    if (idSchema.safeParse(each.id).success && !seen.has(each.id)) {
      seen.add(each.id);
      return each;
    }
    const name = each.name ?? each.label;
    const stem = slug(typeof name === "string" ? name : "").slice(0, 60) || "unnamed";
    let id = stem;
    for (let copy = 2; taken.has(id); copy++) id = `${stem}-${copy}`;
    taken.add(id);
    return { ...each, id };
  });
}
