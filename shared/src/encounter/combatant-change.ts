import { isSameJson } from "../protocol/plain-json.ts";
import { type CombatantFields, combatantViewSchema, type ViewChange } from "../protocol/view.ts";
import { whoSees } from "./audience.ts";
import { bandSeen, combatantView, conditionsSeen, poolsSeen, spentSeen } from "./combatant-view.ts";
import type { Combatant } from "./records.ts";
import type { Vantage } from "./views.ts";

const allFields = combatantViewSchema.keyof().options;

/** What changes from blow to blow. The last two are in no view. */
const fortunes = new Set(["at", "status", "pools", "conditions", "spent", "thisRound", "marks"]);

export function isOnlyFortunes(edited: Partial<Combatant>): boolean {
  return Object.keys(edited).every((field) => fortunes.has(field));
}

/** How a combatant looks different to one viewer, found by drawing all of it twice. */
export function combatantChange(before: Vantage, after: Vantage, id: string): ViewChange | undefined {
  const [was, is] = [before, after].map((vantage) => {
    const combatant = vantage.state.combatants.get(id);
    return combatant ? combatantView(vantage, combatant) : null;
  });
  if (!was || !is) return was || is ? { collection: "combatants", id, value: is ?? null } : undefined;
  const changed = allFields.filter((field) => !isSameJson(is[field], was[field]));
  if (changed.length === 0) return undefined;
  const fields = Object.fromEntries(changed.map((field) => [field, is[field] ?? null]));
  return { collection: "combatants", id, fields };
}

/** The same, when nothing that a view depends on has changed but its fortunes: only those are drawn. */
export function fortunesChange(before: Vantage, after: Vantage, id: string): ViewChange | undefined {
  const [was, is] = [before.state.combatants.get(id), after.state.combatants.get(id)];
  const staysInView =
    was && is?.aboard === null && before.sees(whoSees(before.state, was)) && after.sees(whoSees(after.state, is));
  if (!staysInView) return combatantChange(before, after, id);

  let fields: CombatantFields | undefined;
  const note = <Field extends keyof CombatantFields>(
    field: Field,
    seen: (vantage: Vantage, combatant: Combatant) => CombatantFields[Field],
  ): void => {
    const value = seen(after, is);
    if (isSameJson(value, seen(before, was))) return;
    fields ??= {};
    fields[field] = value;
  };
  if (is.at !== was.at) note("at", (_, { at }) => at);
  if (is.status !== was.status) note("status", (_, { status }) => status);
  if (is.status !== was.status || is.pools !== was.pools) note("band", bandSeen);
  if (is.conditions !== was.conditions) note("conditions", conditionsSeen);
  if (is.pools !== was.pools) note("pools", poolsSeen);
  if (is.spent !== was.spent) note("spent", spentSeen);
  return fields && { collection: "combatants", id, fields };
}
