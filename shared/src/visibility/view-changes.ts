import { contains, union, without } from "../board/region.ts";
import { isSameJson } from "../protocol/plain-json.ts";
import { type CombatantFields, type SquaresChange, squaresFields, type ViewChange } from "../protocol/view.ts";
import type { Change } from "../state/change.ts";
import type { Collection, Combatant, Records } from "../state/records.ts";
import { type State, tableOf } from "../state/state.ts";
import { areaView } from "./area-view.ts";
import { whoSees } from "./audience.ts";
import { combatantView } from "./combatant-view.ts";
import { unknownSquares } from "./covered-squares.ts";
import { isFreeUnderFog } from "./free-characters.ts";
import { movedDoors, wallsAround } from "./known-walls.ts";
import { allForEachAudience, type PerAudience } from "./per-audience.ts";
import { drawingView, handoutView } from "./table-talk.ts";
import type { ViewRules } from "./view-rules.ts";
import { lightView, promptView, requestView, sceneView, tableView, type ViewContext, wallView } from "./views.ts";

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

const lightChange = differenceIn("lights", lightView, (id, value) => ({ collection: "lights", id, value }));
const wallChange = differenceIn("walls", wallView, (id, value) => ({ collection: "walls", id, value }));
const areaChange = differenceIn("clouds", areaView, (id, value) => ({ collection: "areas", id, value }));
const drawingChange = differenceIn("drawings", drawingView, (id, value) => ({ collection: "drawings", id, value }));
const handoutChange = differenceIn("handouts", handoutView, (id, value) => ({ collection: "handouts", id, value }));
const requestChange = differenceIn("requests", requestView, (id, value) => ({ collection: "requests", id, value }));
const promptChange = differenceIn("prompts", promptView, (id, value) => ({ collection: "prompts", id, value }));
const tableChange = differenceIn("table", tableView, (id, value) =>
  value ? { collection: "table", id, value } : undefined,
);

/** A combatant that stays in view is told by the fields that differ. */
function combatantChange(before: ViewContext, after: ViewContext, id: string): ViewChange | undefined {
  const [was, is] = [before, after].map((viewContext) => {
    const combatant = viewContext.state.combatants.get(id);
    return combatant ? combatantView(viewContext, combatant) : null;
  });
  if (!was || !is) return was || is ? { collection: "combatants", id, value: is ?? null } : undefined;
  const fields = fieldsThatDiffer(was, is);
  return fields && { collection: "combatants", id, fields };
}

/** A view leaves out most of the fields that it could have, so only those that it has are looked at. */
function fieldsThatDiffer(was: Record<string, unknown>, is: Record<string, unknown>): CombatantFields | undefined {
  let fields: Record<string, unknown> | undefined;
  for (const field in is) {
    if (isSameJson(is[field], was[field])) continue;
    fields ??= {};
    fields[field] = is[field];
  }
  for (const field in was) if (!(field in is)) fields = { ...fields, [field]: null };
  return fields;
}

/** A scene that differs only in its regions is told by what they gained and lost, however much has been explored. */
function sceneChange(before: ViewContext, after: ViewContext, id: string): ViewChange | undefined {
  const [was, is] = [before, after].map((viewContext) => {
    const scene = viewContext.state.scenes.get(id);
    return scene ? sceneView(viewContext, scene) : null;
  });
  if (!was || !is) return was || is ? { collection: "scenes", id, value: is ?? null } : undefined;
  const change: SquaresChange = { collection: "squares", id, added: {}, removed: {} };
  const alike = { ...was };
  for (const field of squaresFields) {
    const [from, to] = [was[field], is[field]];
    if (!from || !to || from === to) continue;
    const [added, removed] = [without(to, from), without(from, to)];
    if (added.length > 0) change.added[field] = added;
    if (removed.length > 0) change.removed[field] = removed;
    alike[field] = to;
  }
  if (!isSameJson(alike, is)) return { collection: "scenes", id, value: is };
  return isSameJson([change.added, change.removed], [{}, {}]) ? undefined : change;
}

/** How each audience's view differs across a command. Only records that may look different are projected. */
export function viewChangesOf(transition: Transition): PerAudience<ViewChange>[] {
  const { ruleset, before, after, changes } = transition;
  const [tableWas, tableIs] = [tableOf(before), tableOf(after)];
  const isBoardStale =
    tableWas.liveScene !== tableIs.liveScene || changes.some(({ collection }) => collection === "scenes");
  const areCombatantsStale = isBoardStale || tableWas !== tableIs || changes.some(altersOthers);
  const resighted = isBoardStale ? {} : resightedBy(transition);
  const isTableStale =
    areCombatantsStale ||
    Boolean(resighted.combatants?.length) ||
    changes.some((change) => altersTable(change, transition));
  // A last hit is shown only while its target is, and whoever comes or goes makes the table stale.
  if (isTableStale && !areCombatantsStale) {
    const hitters = [...after.combatants.values()].filter(({ lastHit }) => lastHit).map(({ id }) => id);
    resighted.combatants = [...(resighted.combatants ?? []), ...hitters];
  }

  const parts: PerAudience<ViewChange>[] = [];
  function compare(collection: Collection, isAllStale: boolean, difference: Difference): void {
    const more = resighted[collection] ?? [];
    if (!isAllStale && before[collection] === after[collection] && more.length === 0) return;
    const stale = isAllStale
      ? [...before[collection].keys(), ...after[collection].keys()]
      : [...more, ...changes.filter((change) => change.collection === collection).map(({ id }) => id)];
    const ids = [...new Set(stale)];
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
  compare("lights", isBoardStale, lightChange);
  compare("combatants", areCombatantsStale, combatantChange);
  compare("clouds", areCombatantsStale, areaChange);
  compare("drawings", isBoardStale, drawingChange);
  compare("handouts", false, handoutChange);
  compare("requests", false, requestChange);
  compare("prompts", areCombatantsStale, promptChange);
  compare("table", isTableStale, tableChange);
  return parts;
}

/** The records that a change in the party's sight or memory may have shown or hidden. */
function resightedBy({ before, after }: Transition): { [C in Collection]?: string[] } {
  if (before.sight === after.sight && before.remembered === after.remembered) return {};
  const [was, is] = [unknownSquares(before), unknownSquares(after)];
  const learnt = union([without(was, is), without(is, was)]);
  const idsOf = (records: Iterable<{ id: string }>): string[] => Array.from(records, ({ id }) => id);
  const hasComeOrGone = (each: Combatant): boolean => !isSameJson(whoSees(before, each), whoSees(after, each));
  const crossesLearnt = ({ scene, points }: Records["drawings"]): boolean =>
    scene === tableOf(after).liveScene && points.some(([x, y]) => contains(learnt, [Math.floor(x), Math.floor(y)]));
  return {
    scenes: [tableOf(after).liveScene],
    walls: idsOf([...wallsAround(after, learnt), ...movedDoors(after.walls)]),
    lights: learnt.length > 0 ? idsOf([...after.lights.values()].filter(({ at }) => contains(learnt, at))) : [],
    drawings: learnt.length > 0 ? idsOf([...after.drawings.values()].filter(crossesLearnt)) : [],
    combatants: idsOf([...after.combatants.values()].filter((each) => each.aboard !== null || hasComeOrGone(each))),
    clouds: idsOf(after.clouds.values()),
    prompts: idsOf(after.prompts.values()),
  };
}

/**
 * A vehicle's crew are hidden with it, its size can take it out of fog, secret clouds go with control, and its tests
 * decide whether the conditions that it gave name it.
 */
function altersOthers({ collection, before, after }: Change): boolean {
  if (collection !== "combatants") return false;
  const fields = ["hidden", "size", "controller", "weapons", "abilities"] as const;
  return fields.some((field) => before?.[field] !== after?.[field]);
}

function altersTable({ collection, id }: Change, { before, after }: Transition): boolean {
  if (collection !== "combatants") return collection === "clock" || collection === "pause" || collection === "prompts";
  const [was, is] = [before.combatants.get(id), after.combatants.get(id)];
  if (isFreeUnderFog(before, was) || isFreeUnderFog(after, is)) return true;
  return !isSameJson(was && whoSees(before, was), is && whoSees(after, is));
}
