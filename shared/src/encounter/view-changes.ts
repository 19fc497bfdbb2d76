import { deepEqual } from "fast-equals";
import { type CombatantView, combatantViewSchema, type ViewChange } from "../protocol/view.ts";
import { type Sees, whoSees } from "./audience.ts";
import { fixPieces, type Piece } from "./piece.ts";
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

/** How each audience's view differs across a command. Only records that may look different are projected. */
export function viewChangesOf(transition: Transition): Piece<ViewChange>[] {
  const { ruleset, before, after, changes } = transition;
  const [tableWas, tableIs] = [tableOf(before), tableOf(after)];
  const isBoardStale =
    tableWas.liveScene !== tableIs.liveScene || changes.some(({ collection }) => collection === "scenes");
  const isCastStale = isBoardStale || tableWas !== tableIs || changes.some(altersOthers);

  function differing<C extends Collection, V>(
    collection: C,
    isAllStale: boolean,
    project: (vantage: Vantage, record: Records[C]) => V | null,
    tell: (id: string, is: V | null, was: V | null) => ViewChange | undefined,
  ): Piece<ViewChange>[] {
    if (!isAllStale && before[collection] === after[collection]) return [];
    const ids = isAllStale
      ? [...new Set([...before[collection].keys(), ...after[collection].keys()])]
      : changes.filter((change) => change.collection === collection).map(({ id }) => id);
    const viewIn = (state: State, id: string, sees: Sees): V | null => {
      const record = state[collection].get(id);
      return record ? project({ ruleset, state, sees }, record) : null;
    };
    // Sorted, since the order in which the rules touched things could tell of something secret.
    return fixPieces(ids.sort(), (id, sees) => tell(id, viewIn(after, id, sees), viewIn(before, id, sees)));
  }

  const settings: Piece<ViewChange>[] = deepEqual(tableWas.settings, tableIs.settings)
    ? []
    : [{ public: { collection: "settings", id: "settings", value: tableIs.settings } }];
  const isTableStale = isCastStale || changes.some((change) => altersTable(change, transition));
  return [
    ...settings,
    ...differing("scenes", isBoardStale, sceneView, (id, value, was) =>
      unless(was, { collection: "scenes", id, value }),
    ),
    ...differing("walls", isBoardStale, wallView, (id, value, was) => unless(was, { collection: "walls", id, value })),
    ...differing("combatants", isCastStale, combatantView, combatantChange),
    ...differing("clouds", isCastStale, areaView, (id, value, was) => unless(was, { collection: "areas", id, value })),
    ...differing("requests", false, requestView, (id, value, was) =>
      unless(was, { collection: "requests", id, value }),
    ),
    ...differing("table", isTableStale, tableView, (id, value, was) =>
      value ? unless(was, { collection: "table", id, value }) : undefined,
    ),
  ];
}

function unless(was: unknown, change: Extract<ViewChange, { value: unknown }>): ViewChange | undefined {
  return deepEqual(was, change.value) ? undefined : change;
}

const combatantFields = combatantViewSchema.keyof().options;

function combatantChange(id: string, is: CombatantView | null, was: CombatantView | null): ViewChange | undefined {
  if (!is || !was) return unless(was, { collection: "combatants", id, value: is });
  const changed = combatantFields.filter((field) => is[field] !== was[field] && !deepEqual(is[field], was[field]));
  if (changed.length === 0) return undefined;
  return {
    collection: "combatants",
    id,
    fields: Object.fromEntries(changed.map((field) => [field, is[field] ?? null])),
  };
}

/** A vehicle's crew are hidden with it, its size can take it out of fog, and secret clouds go with control. */
function altersOthers({ collection, before, after }: Change): boolean {
  if (collection !== "combatants") return false;
  return before?.hidden !== after?.hidden || before?.size !== after?.size || before?.controller !== after?.controller;
}

function altersTable(change: Change, { before, after }: Transition): boolean {
  if (change.collection !== "combatants") return change.collection === "clock" || change.collection === "pause";
  return !deepEqual(change.before && whoSees(before, change.before), change.after && whoSees(after, change.after));
}
