import {
  AreaState,
  CombatantState,
  ConditionState,
  idOfKey,
  keyOfId,
  PoolState,
  RequestState,
  RoomState,
  SceneState,
  SpentState,
} from "@affray/shared/protocol/room-state";
import type {
  AreaView,
  CombatantFields,
  ConditionView,
  PoolView,
  SceneView,
  TableView,
  View,
  ViewChange,
} from "@affray/shared/protocol/view";
import { MapSchema } from "@colyseus/schema";

// Assigning a field the value that it already has puts nothing in the patch, so whole records are written here.

export function treeOf(view: View): RoomState {
  const tree = Object.assign(new RoomState(), { ruleset: view.ruleset, seq: view.seq });
  writeTable(tree, view);
  writeAll(tree.combatants, view.combatants, CombatantState, writeCombatant);
  writeAll(tree.areas, view.areas, AreaState, writeArea);
  writeAll(tree.scenes, view.scenes, SceneState, writeScene);
  writeAll(tree.requests, view.requests, RequestState, Object.assign);
  return tree;
}

/** The state holds no walls and no settings. */
export function writeChange(tree: RoomState, change: ViewChange): void {
  if ("fields" in change) {
    const node = tree.combatants.get(keyOfId(change.id));
    if (node) writeCombatant(node, change.fields);
    return;
  }
  const { collection, id, value } = change;
  if (collection === "table") writeTable(tree, value);
  else if (collection === "combatants") writeOne(tree.combatants, id, value, CombatantState, writeCombatant);
  else if (collection === "areas") writeOne(tree.areas, id, value, AreaState, writeArea);
  else if (collection === "scenes") writeOne(tree.scenes, id, value, SceneState, writeScene);
  else if (collection === "requests") writeOne(tree.requests, id, value, RequestState, Object.assign);
}

type Writer<Node, Value> = (node: Node, value: Value) => void;

function writeOne<Node extends object, Value>(
  nodes: MapSchema<Node>,
  id: string,
  value: Value | null,
  Kind: new () => Node,
  write: Writer<Node, Value>,
): void {
  const key = keyOfId(id);
  const existing = nodes.get(key);
  if (value === null) {
    if (existing) nodes.delete(key);
    return;
  }
  const node = existing ?? new Kind();
  write(node, value);
  if (!existing) nodes.set(key, node);
}

function writeAll<Node extends object, Value>(
  nodes: MapSchema<Node>,
  values: Record<string, Value>,
  Kind: new () => Node,
  write: Writer<Node, Value>,
): void {
  for (const key of [...nodes.keys()]) if (!Object.hasOwn(values, idOfKey(key))) nodes.delete(key);
  for (const [id, value] of Object.entries(values)) writeOne(nodes, id, value, Kind, write);
}

function writeTable(tree: RoomState, { name, scene, board, paused, round, turn, order }: TableView): void {
  tree.name = name;
  tree.scene = scene;
  tree.width = board.width;
  tree.height = board.height;
  tree.paused = paused;
  tree.round = round;
  tree.turn = turn ?? undefined;
  tree.order = JSON.stringify(order);
}

const jsonFields = new Set(["sheet", "lore", "weapons", "items"]);
const treeFields = new Set(["at", "conditions", "spent", "pools"]);

/** A whole combatant is only ever written into a new node, so a field that is absent can be left alone. */
function writeCombatant(node: CombatantState, fields: CombatantFields): void {
  for (const field in fields) {
    const value: unknown = Reflect.get(fields, field);
    if (jsonFields.has(field)) Reflect.set(node, field, value ? JSON.stringify(value) : undefined);
    else if (!treeFields.has(field)) Reflect.set(node, field, value ?? undefined);
  }
  const { at, conditions, spent, pools } = fields;
  if (at) [node.x, node.y] = at;
  if (conditions) writeAll(node.conditions, conditions, ConditionState, writeCondition);
  if (spent !== undefined) node.spent = spent ? Object.assign(node.spent ?? new SpentState(), spent) : undefined;
  if (pools !== undefined) node.pools = pools ? (node.pools ?? new MapSchema()) : undefined;
  if (node.pools && pools) writeAll(node.pools, pools, PoolState, writePool);
}

function writeCondition(node: ConditionState, { label, stacks, rounds, profile, secret }: ConditionView): void {
  Object.assign(node, { label, stacks, rounds, profile, secret });
}

function writePool(node: PoolState, { value, max, full, apparent }: PoolView): void {
  Object.assign(node, { value, max, full, apparentValue: apparent?.value, apparentMax: apparent?.max });
}

function writeArea(
  node: AreaState,
  { scene, at: [x, y], radius, squares, rounds, smoke, profile, secret }: AreaView,
): void {
  Object.assign(node, { scene, x, y, radius, squares: JSON.stringify(squares), rounds, smoke, profile, secret });
}

function writeScene(node: SceneState, { name, width, height, fog, image }: SceneView): void {
  Object.assign(node, { name, width, height, fog: JSON.stringify(fog), image: image && JSON.stringify(image) });
}
