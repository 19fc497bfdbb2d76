import { isSameJson } from "../protocol/plain-json.ts";
import { combatantViewSchema, type ViewChange } from "../protocol/view.ts";
import type { Change } from "../state/change.ts";
import type { Collection, Records } from "../state/records.ts";
import { type State, tableOf } from "../state/state.ts";
import { whoSees } from "./audience.ts";
import { combatantView } from "./combatant-view.ts";
import { isFreeUnderFog } from "./free-characters.ts";
import { allForEachAudience, type PerAudience } from "./per-audience.ts";
import type { ViewRules } from "./view-rules.ts";
import { areaView, promptView, requestView, sceneView, tableView, type ViewContext, wallView } from "./views.ts";

/** One command's effect on the state. */
export interface Transition {
  ruleset: ViewRules;
  before: State;
  after: State;
  changes: readonly Change[];
}

/** How one record looks different to one viewer. */
type Difference = (before: ViewContext, after: ViewContext, id: string) => ViewChange | undefined;

function differenceIn<C extends Collection, V>(
  collection: C,
  project: (viewContext: ViewContext, record: Records[C]) => V | null,
  tell: (id: string, value: V | null) => ViewChange | undefined,
): Difference {
  const viewFrom = (viewContext: ViewContext, id: string): V | null => {
    const record = viewContext.state[collection].get(id);
    return record ? project(viewContext, record) : null;
  };
  return (before, after, id) => {
    const value = viewFrom(after, id);
    return isSameJson(value, viewFrom(before, id)) ? undefined : tell(id, value);
  };
}

const sceneChange = differenceIn("scenes", sceneView, (id, value) => ({ collection: "scenes", id, value }));
const wallChange = differenceIn("walls", wallView, (id, value) => ({ collection: "walls", id, value }));
const areaChange = differenceIn("clouds", areaView, (id, value) => ({ collection: "areas", id, value }));
const requestChange = differenceIn("requests", requestView, (id, value) => ({ collection: "requests", id, value }));
const promptChange = differenceIn("prompts", promptView, (id, value) => ({ collection: "prompts", id, value }));
const tableChange = differenceIn("table", tableView, (id, value) =>
  value ? { collection: "table", id, value } : undefined,
);

const combatantFields = combatantViewSchema.keyof().options;

/** A combatant that stays in view is told by the fields that differ. */
function combatantChange(before: ViewContext, after: ViewContext, id: string): ViewChange | undefined {
  const [was, is] = [before, after].map((viewContext) => {
    const combatant = viewContext.state.combatants.get(id);
    return combatant ? combatantView(viewContext, combatant) : null;
  });
  if (!was || !is) return was || is ? { collection: "combatants", id, value: is ?? null } : undefined;
  const changed = combatantFields.filter((field) => !isSameJson(is[field], was[field]));
  if (changed.length === 0) return undefined;
  const fields = Object.fromEntries(changed.map((field) => [field, is[field] ?? null]));
  return { collection: "combatants", id, fields };
}

/** How each audience's view differs across a command. Only records that may look different are projected. */
export function viewChangesOf(transition: Transition): PerAudience<ViewChange>[] {
  const { ruleset, before, after, changes } = transition;
  const [tableWas, tableIs] = [tableOf(before), tableOf(after)];
  const isBoardStale =
    tableWas.liveScene !== tableIs.liveScene || changes.some(({ collection }) => collection === "scenes");
  const areCombatantsStale = isBoardStale || tableWas !== tableIs || changes.some(altersOthers);
  const isTableStale = areCombatantsStale || changes.some((change) => altersTable(change, transition));

  const parts: PerAudience<ViewChange>[] = [];
  function compare(collection: Collection, isAllStale: boolean, difference: Difference): void {
    if (!isAllStale && before[collection] === after[collection]) return;
    const ids = isAllStale
      ? [...new Set([...before[collection].keys(), ...after[collection].keys()])]
      : changes.filter((change) => change.collection === collection).map(({ id }) => id);
    // Sorted, since the order in which the rules touched things could tell of something secret.
    const found = allForEachAudience(ids.sort(), (id, sees) =>
      difference({ ruleset, state: before, sees }, { ruleset, state: after, sees }, id),
    );
    for (const part of found) parts.push(part);
  }

  if (!isSameJson(tableWas.settings, tableIs.settings)) {
    parts.push({ public: { collection: "settings", id: "settings", value: tableIs.settings } });
  }
  compare("scenes", isBoardStale, sceneChange);
  compare("walls", isBoardStale, wallChange);
  compare("combatants", areCombatantsStale, combatantChange);
  compare("clouds", areCombatantsStale, areaChange);
  compare("requests", false, requestChange);
  compare("prompts", areCombatantsStale, promptChange);
  compare("table", isTableStale, tableChange);
  return parts;
}

/** A vehicle's crew are hidden with it, its size can take it out of fog, and secret clouds go with control. */
function altersOthers({ collection, before, after }: Change): boolean {
  if (collection !== "combatants") return false;
  return before?.hidden !== after?.hidden || before?.size !== after?.size || before?.controller !== after?.controller;
}

function altersTable({ collection, id }: Change, { before, after }: Transition): boolean {
  if (collection !== "combatants") return collection === "clock" || collection === "pause" || collection === "prompts";
  const [was, is] = [before.combatants.get(id), after.combatants.get(id)];
  if (isFreeUnderFog(before, was) || isFreeUnderFog(after, is)) return true;
  return !isSameJson(was && whoSees(before, was), is && whoSees(after, is));
}
