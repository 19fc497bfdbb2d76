import { deepEqual } from "fast-equals";
import type { ViewChange } from "../protocol/view.ts";
import { type Sees, whoSees } from "./audience.ts";
import type { Collection, Records } from "./records.ts";
import type { Ruleset } from "./ruleset.ts";
import { type Change, type State, tableOf } from "./state.ts";
import { areaView, combatantView, requestView, sceneView, tableView, type Vantage, wallView } from "./views.ts";

/** One command's effect on the state. */
export interface Transition {
  ruleset: Ruleset;
  before: State;
  after: State;
  changes: readonly Change[];
}

/** How a viewer's view differs across a command. Only records that may look different are projected. */
export function viewChangesOf({ ruleset, before, after, changes }: Transition, sees: Sees): ViewChange[] {
  const [was, is] = [
    { ruleset, state: before, sees },
    { ruleset, state: after, sees },
  ];
  const isBoardStale = changes.some(({ collection }) => collection === "table" || collection === "scenes");
  const isCastStale = isBoardStale || changes.some(altersOthers);

  function differing<C extends Collection, V>(
    collection: C,
    project: (vantage: Vantage, record: Records[C]) => V | null,
    isAllStale = false,
  ): { id: string; value: V | null }[] {
    const ids = isAllStale
      ? new Set([...before[collection].keys(), ...after[collection].keys()])
      : changes.filter((change) => change.collection === collection).map(({ id }) => id);
    const viewIn = (vantage: Vantage, id: string): V | null => {
      const record = vantage.state[collection].get(id);
      return record ? project(vantage, record) : null;
    };
    // Sorted, since the order in which the rules touched things could tell of something secret.
    return [...ids].sort().flatMap((id) => {
      const value = viewIn(is, id);
      return deepEqual(viewIn(was, id), value) ? [] : [{ id, value }];
    });
  }

  const found: ViewChange[] = [];
  const { settings } = tableOf(after);
  if (!deepEqual(tableOf(before).settings, settings))
    found.push({ collection: "settings", id: "settings", value: settings });
  for (const change of differing("scenes", sceneView, isBoardStale)) found.push({ collection: "scenes", ...change });
  for (const change of differing("walls", wallView, isBoardStale)) found.push({ collection: "walls", ...change });
  for (const change of differing("combatants", combatantView, isCastStale))
    found.push({ collection: "combatants", ...change });
  for (const change of differing("clouds", areaView, isCastStale)) found.push({ collection: "areas", ...change });
  for (const change of differing("requests", requestView)) found.push({ collection: "requests", ...change });

  const altersTable = (change: Change): boolean => {
    if (change.collection !== "combatants") return change.collection === "clock" || change.collection === "pause";
    return !deepEqual(change.before && whoSees(before, change.before), change.after && whoSees(after, change.after));
  };
  if (isCastStale || changes.some(altersTable)) {
    const value = tableView(is);
    if (!deepEqual(tableView(was), value)) found.push({ collection: "table", id: "table", value });
  }
  return found;
}

/** A vehicle's crew are hidden with it, its size can take it out of fog, and secret clouds go with control. */
function altersOthers({ collection, before, after }: Change): boolean {
  if (collection !== "combatants") return false;
  return (["hidden", "size", "controller"] as const).some((field) => before?.[field] !== after?.[field]);
}
