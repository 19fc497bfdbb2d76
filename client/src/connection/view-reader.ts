import { isSameJson } from "@affray/shared/protocol/plain-json";
import {
  type AreaState,
  type CombatantState,
  idOfKey,
  type PoolState,
  type RoomState,
  type SceneState,
} from "@affray/shared/protocol/room-state";
import {
  type AreaView,
  type CombatantView,
  type PoolView,
  recordOf,
  type SceneView,
  type View,
} from "@affray/shared/protocol/view";

/** The room's state as a plain view. What has not changed since `previous` stays the same object. */
export function readView(state: RoomState, previous?: View): View {
  return {
    ruleset: state.ruleset,
    seq: state.seq,
    name: state.name,
    scene: state.scene,
    board: reused({ width: state.width, height: state.height }, previous?.board),
    paused: state.paused,
    round: state.round,
    turn: state.turn ?? null,
    order: reused(JSON.parse(state.order), previous?.order),
    combatants: readAll(state.combatants, readCombatant, previous?.combatants),
    areas: readAll(state.areas, readArea, previous?.areas),
    scenes: readAll(state.scenes, readScene, previous?.scenes),
    requests: readAll(state.requests, (request) => request.toJSON(), previous?.requests),
  };
}

function reused<T>(value: T, previous: T | undefined): T {
  return previous !== undefined && isSameJson(value, previous) ? previous : value;
}

function readAll<Node, Value>(
  nodes: Iterable<[string, Node]>,
  read: (node: Node, previous?: Value) => Value,
  previous: Record<string, Value> = {},
): Record<string, Value> {
  const records = Array.from(nodes, ([key, node]): [string, Value] => {
    const id = idOfKey(key);
    const before = recordOf(previous, id);
    return [id, reused(read(node, before), before)];
  });
  const isSame =
    records.length === Object.keys(previous).length && records.every(([id, value]) => value === recordOf(previous, id));
  return isSame ? previous : Object.fromEntries(records);
}

function readCombatant(node: CombatantState): CombatantView {
  const { x, y, conditions: _, pools: __, sheet, lore, weapons, items, ...plain } = node.toJSON();
  return {
    ...plain,
    at: [x, y],
    conditions: readAll(node.conditions, (condition) => condition.toJSON()),
    ...(node.pools && { pools: readAll(node.pools, readPool) }),
    ...(sheet && { sheet: JSON.parse(sheet) }),
    ...(lore && { lore: JSON.parse(lore) }),
    ...(weapons && { weapons: JSON.parse(weapons) }),
    ...(items && { items: JSON.parse(items) }),
  };
}

function readPool(node: PoolState): PoolView {
  const { apparentValue: value, apparentMax: max, ...plain } = node.toJSON();
  return { ...plain, ...(value !== undefined && max !== undefined && { apparent: { value, max } }) };
}

function readArea(node: AreaState): AreaView {
  const { x, y, squares, ...plain } = node.toJSON();
  return { ...plain, at: [x, y], squares: JSON.parse(squares) };
}

function readScene(node: SceneState, previous?: SceneView): SceneView {
  const { fog, image, ...plain } = node.toJSON();
  return { ...plain, fog: reused(JSON.parse(fog), previous?.fog), ...(image && { image: JSON.parse(image) }) };
}
