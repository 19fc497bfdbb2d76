// Invented creatures, in the shape that Foundry's pf2e system saves.
import type { Ruleset } from "@affray/shared/engine/ruleset";
import { granted } from "@affray/shared/refusal";
import { aggravated } from "@affray/shared/rulesets/aggravated/index";
import { fromPathfinder } from "@affray/shared/rulesets/from-pathfinder";
import type { Conversion } from "../files/imports/foundry/conversion.ts";
import { readCreature } from "../files/imports/foundry/format/creature-file.ts";
import { conversionOf } from "../files/imports/foundry/foundry-creature.ts";

type Fields = Record<string, unknown>;

/** Its `_id` is its name. */
export function item(type: string, name: string, system: Fields = {}): Fields {
  return { _id: name, name, type, system: { description: { value: "" }, rules: [], slug: null, ...system } };
}

/** `damage` is such as "1d8+2 piercing" or "1d4 fire persistent". */
export function strike(name: string, damage: string[], traits: string[] = [], system: Fields = {}): Fields {
  const rolls = damage.map((each, index) => {
    const [amount, damageType, category] = each.split(" ");
    return [`roll${index}`, { damage: amount, damageType, category }];
  });
  return item("melee", name, {
    bonus: { value: 9 },
    damageRolls: Object.fromEntries(rolls),
    traits: { value: traits },
    range: null,
    ...system,
  });
}

export function action(
  name: string,
  cost: number | "reaction" | "free" | "passive",
  html: string,
  system: Fields = {},
): Fields {
  return item("action", name, {
    actionType: { value: typeof cost === "number" ? "action" : cost },
    actions: { value: typeof cost === "number" ? cost : null },
    description: { value: html },
    ...system,
  });
}

/** `attributes` are added to the usual ones, and the other fields of `system` replace theirs. */
export function npc(
  name: string,
  items: Fields[] = [],
  { attributes, ...system }: Fields & { attributes?: Fields } = {},
): Fields {
  return {
    name,
    type: "npc",
    items,
    system: {
      attributes: { ac: { value: 17 }, hp: { max: 33, value: 33 }, speed: { value: 30 }, ...attributes },
      details: { level: { value: 3 } },
      perception: { mod: 6, senses: [] },
      saves: { fortitude: { value: 8 }, reflex: { value: 7 }, will: { value: 4 } },
      skills: { athletics: { base: 10 } },
      traits: { size: { value: "med" }, value: ["beast"] },
      ...system,
    },
  };
}

export function conversionFor(file: Fields, ruleset: Ruleset = aggravated): Conversion {
  const game = fromPathfinder(ruleset.id);
  if (!game) throw new Error(`${ruleset.name} takes no creatures from Foundry.`);
  return granted(conversionOf(granted(readCreature(file)), game, ruleset.settingsSchema.parse({})));
}
