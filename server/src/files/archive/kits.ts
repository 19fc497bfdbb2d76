import { isDeepStrictEqual } from "node:util";
import type { Ruleset } from "@affray/shared/engine/ruleset";
import { isRefusal, type Refusal } from "@affray/shared/refusal";
import { validate } from "@affray/shared/validation";
import type { z } from "zod";
import { damaged } from "./container.ts";

/** The parts of a record whose shape is the ruleset's own. */
export type Kit = { settings: unknown } | { sheet: unknown; weapons: readonly unknown[]; pools: string[] };

export function checkKit(ruleset: Ruleset, json: string): Refusal | undefined {
  const kit: Kit = JSON.parse(json);
  const fault = faultIn(ruleset, kit);
  return fault === undefined ? undefined : damaged(`it does not fit ${ruleset.name}: ${fault}`).refusal;
}

function faultIn(ruleset: Ruleset, kit: Kit): string | undefined {
  if ("settings" in kit) return misfit(ruleset.settingsSchema, kit.settings, "settings");
  const fault = [
    misfit(ruleset.sheetSchema, kit.sheet, "sheet"),
    ...kit.weapons.map((weapon) => misfit(ruleset.weaponSchema, weapon, "weapon")),
  ].find(Boolean);
  if (fault) return fault;
  const pools = Object.keys(ruleset.poolsOf(ruleset.sheetSchema.parse(kit.sheet)));
  return isDeepStrictEqual(new Set(pools), new Set(kit.pools)) ? undefined : "a combatant's pools are not its sheet's";
}

/** What is stored has been through its schema once already, so a second time must change nothing. */
function misfit(schema: z.ZodType, stored: unknown, name: string): string | undefined {
  const parsed = validate(schema, stored, name);
  if (isRefusal(parsed)) return parsed.error.message;
  return isDeepStrictEqual(JSON.parse(JSON.stringify(parsed)), stored) ? undefined : `"${name}" is incomplete`;
}
