import { type SchemaType, schema, t } from "@colyseus/schema";
import type { Status } from "../ledger/steps.ts";
import type { Band } from "./view.ts";

// A view as @colyseus/schema classes. The names are the view's, except that a square is `x` and `y`, and that
// what has no fixed shape or changes only as a whole is JSON text.

/** A MapSchema breaks on a key such as `__proto__`. Such an id, and one that starts with "$", gets a "$" in front. */
export function keyOfId(id: string): string {
  return id in Object.prototype || id.startsWith("$") ? `$${id}` : id;
}

export function idOfKey(key: string): string {
  return key.startsWith("$") ? key.slice(1) : key;
}

const json = () => t.string();

export const PoolState = schema(
  {
    value: t.number(),
    max: t.number(),
    full: t.number().optional(),
    apparentValue: t.number().optional(),
    apparentMax: t.number().optional(),
  },
  "Pool",
);
export type PoolState = SchemaType<typeof PoolState>;

export const ConditionState = schema(
  {
    label: t.string(),
    stacks: t.number(),
    rounds: t.number().optional(),
    profile: t.string().optional(),
    secret: t.boolean().optional(),
  },
  "Condition",
);
export type ConditionState = SchemaType<typeof ConditionState>;

export const SpentState = schema(
  { actions: t.number(), attacks: t.number(), squares: t.number(), diagonals: t.number() },
  "Spent",
);
export type SpentState = SchemaType<typeof SpentState>;

export const CombatantState = schema(
  {
    name: t.string(),
    side: t.string(),
    scene: t.string(),
    x: t.number(),
    y: t.number(),
    size: t.number(),
    status: t.string<Status>(),
    band: t.string<Band>(),
    conditions: t.map(ConditionState),
    picture: t.string().optional(),
    controller: t.string().optional(),
    playable: t.boolean().optional(),
    hidden: t.boolean().optional(),
    studied: t.boolean().optional(),
    aboard: t.string().optional(),
    pools: t.map(PoolState).optional(),
    sheet: json().optional(),
    lore: json().optional(),
    weapons: json().optional(),
    items: json().optional(),
    spent: t.ref(SpentState).optional(),
  },
  "Combatant",
);
export type CombatantState = SchemaType<typeof CombatantState>;

export const AreaState = schema(
  {
    scene: t.string(),
    x: t.number(),
    y: t.number(),
    radius: t.number(),
    squares: json(),
    rounds: t.number(),
    smoke: t.boolean(),
    profile: t.string(),
    secret: t.boolean().optional(),
  },
  "Area",
);
export type AreaState = SchemaType<typeof AreaState>;

export const SceneState = schema(
  { name: t.string(), width: t.number(), height: t.number(), fog: json(), image: json().optional() },
  "Scene",
);
export type SceneState = SchemaType<typeof SceneState>;

export const RequestState = schema({ seat: t.string(), text: t.string(), reason: t.string() }, "Request");
export type RequestState = SchemaType<typeof RequestState>;

export const RoomState = schema(
  {
    ruleset: t.string(),
    seq: t.number(),
    name: t.string(),
    scene: t.string(),
    width: t.number(),
    height: t.number(),
    paused: t.boolean(),
    round: t.number(),
    turn: t.string().optional(),
    order: json(),
    combatants: t.map(CombatantState),
    areas: t.map(AreaState),
    scenes: t.map(SceneState),
    requests: t.map(RequestState),
  },
  "Room",
);
export type RoomState = SchemaType<typeof RoomState>;
