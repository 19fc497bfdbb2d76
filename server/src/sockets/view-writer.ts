import { onceFor } from "@affray/shared/once-for";
import {
  AreaState,
  CombatantState,
  ConditionState,
  PoolState,
  RequestState,
  type RoomState,
  SceneState,
  SpentState,
} from "@affray/shared/protocol/room-state";
import type {
  AreaView,
  CombatantFields,
  ConditionView,
  PoolView,
  RequestView,
  SceneView,
  Spent,
  TableView,
  View,
  ViewChange,
} from "@affray/shared/protocol/view";
import type { Node, NodeMap } from "./state-tree.ts";

/** Every audience that sees a value shares one text of it. */
const jsonOf = onceFor((value: object) => JSON.stringify(value));

export function writeView(room: Node<RoomState>, view: View): void {
  room.set("ruleset", view.ruleset);
  room.set("seq", view.seq);
  writeTable(room, view);
  writeAll(room.map("combatants", CombatantState), view.combatants, writeCombatant);
  writeAll(room.map("areas", AreaState), view.areas, writeArea);
  writeAll(room.map("scenes", SceneState), view.scenes, writeScene);
  writeAll(room.map("requests", RequestState), view.requests, writeRequest);
}

/** The state holds no walls and no settings. */
export function writeChange(room: Node<RoomState>, change: ViewChange): void {
  if ("fields" in change) {
    writeCombatant(room.map("combatants", CombatantState).node(change.id), change.fields);
    return;
  }
  const { collection, id, value } = change;
  if (collection === "table") writeTable(room, value);
  else if (collection === "combatants") writeOne(room.map(collection, CombatantState), id, value, writeCombatant);
  else if (collection === "areas") writeOne(room.map(collection, AreaState), id, value, writeArea);
  else if (collection === "scenes") writeOne(room.map(collection, SceneState), id, value, writeScene);
  else if (collection === "requests") writeOne(room.map(collection, RequestState), id, value, writeRequest);
}

type Writer<Fields, Value> = (node: Node<Fields>, value: Value) => void;

function writeOne<Fields, Value>(
  nodes: NodeMap<Fields>,
  id: string,
  value: Value | null,
  write: Writer<Fields, Value>,
): void {
  if (value === null) nodes.delete(id);
  else write(nodes.node(id), value);
}

function writeAll<Fields, Value>(
  nodes: NodeMap<Fields>,
  values: Record<string, Value>,
  write: Writer<Fields, Value>,
): void {
  for (const id of nodes.ids()) if (!Object.hasOwn(values, id)) nodes.delete(id);
  for (const [id, value] of Object.entries(values)) write(nodes.node(id), value);
}

function writeTable(room: Node<RoomState>, { name, scene, board, paused, round, turn, order }: TableView): void {
  room.set("name", name);
  room.set("scene", scene);
  room.set("width", board.width);
  room.set("height", board.height);
  room.set("paused", paused);
  room.set("round", round);
  room.set("turn", turn ?? undefined);
  room.set("order", jsonOf(order));
}

/** A whole combatant is only ever written into a new node, so a field that is absent can be left alone. */
function writeCombatant(node: Node<CombatantState>, fields: CombatantFields): void {
  let field: keyof CombatantFields;
  for (field in fields) {
    switch (field) {
      case "at":
        node.set("x", fields.at?.[0]);
        node.set("y", fields.at?.[1]);
        break;
      case "conditions":
        writeAll(node.map(field, ConditionState), fields.conditions ?? {}, writeCondition);
        break;
      case "pools":
        if (fields.pools) writeAll(node.map(field, PoolState), fields.pools, writePool);
        else node.set(field, undefined);
        break;
      case "spent":
        if (fields.spent) writeSpent(node.node(field, SpentState), fields.spent);
        else node.set(field, undefined);
        break;
      case "sheet":
      case "lore":
      case "weapons":
      case "items": {
        const value = fields[field];
        node.set(field, value ? jsonOf(value) : undefined);
        break;
      }
      default:
        node.set(field, fields[field] ?? undefined);
    }
  }
}

function writeCondition(node: Node<ConditionState>, { label, stacks, rounds, profile, secret }: ConditionView): void {
  node.set("label", label);
  node.set("stacks", stacks);
  node.set("rounds", rounds);
  node.set("profile", profile);
  node.set("secret", secret);
}

function writePool(node: Node<PoolState>, { value, max, full, apparent }: PoolView): void {
  node.set("value", value);
  node.set("max", max);
  node.set("full", full);
  node.set("apparentValue", apparent?.value);
  node.set("apparentMax", apparent?.max);
}

function writeSpent(node: Node<SpentState>, { actions, attacks, squares, diagonals }: Spent): void {
  node.set("actions", actions);
  node.set("attacks", attacks);
  node.set("squares", squares);
  node.set("diagonals", diagonals);
}

function writeArea(node: Node<AreaState>, area: AreaView): void {
  node.set("scene", area.scene);
  node.set("x", area.at[0]);
  node.set("y", area.at[1]);
  node.set("radius", area.radius);
  node.set("squares", jsonOf(area.squares));
  node.set("rounds", area.rounds);
  node.set("smoke", area.smoke);
  node.set("profile", area.profile);
  node.set("secret", area.secret);
}

function writeScene(node: Node<SceneState>, { name, width, height, fog, image }: SceneView): void {
  node.set("name", name);
  node.set("width", width);
  node.set("height", height);
  node.set("fog", jsonOf(fog));
  node.set("image", image && jsonOf(image));
}

function writeRequest(node: Node<RequestState>, { seat, text, reason }: RequestView): void {
  node.set("seat", seat);
  node.set("text", text);
  node.set("reason", reason);
}
