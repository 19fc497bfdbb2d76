// A view as @colyseus/schema classes. A string holds JSON text where the view has a list or an object.
// The package ships this file for `schema-codegen`, which reads only plain `t.` calls and follows every import.
// A field's place is its number on the wire, so a new one goes at the end of its class.
import { type SchemaType, schema, t } from "@colyseus/schema";

export const PoolState = schema({
  value: t.number(),
  max: t.number(),
  full: t.number().optional(),
  apparentValue: t.number().optional(),
  apparentMax: t.number().optional(),
});
export type PoolState = SchemaType<typeof PoolState>;

export const ConditionState = schema({
  label: t.string(),
  stacks: t.number(),
  rounds: t.number().optional(),
  profile: t.string().optional(),
  secret: t.boolean().optional(),
  value: t.number().optional(),
  until: t.string().optional(),
  givenBy: t.string().optional(),
  rule: t.string().optional(),
  source: t.string().optional(),
});
export type ConditionState = SchemaType<typeof ConditionState>;

export const SpentState = schema({
  actions: t.number(),
  attacks: t.number(),
  squares: t.number(),
  diagonals: t.number(),
});
export type SpentState = SchemaType<typeof SpentState>;

export const CombatantState = schema({
  name: t.string(),
  side: t.string(),
  scene: t.string(),
  x: t.number(),
  y: t.number(),
  size: t.number(),
  status: t.string(),
  band: t.string(),
  conditions: t.map(ConditionState),
  picture: t.string().optional(),
  controller: t.string().optional(),
  playable: t.boolean().optional(),
  hidden: t.boolean().optional(),
  studied: t.boolean().optional(),
  aboard: t.string().optional(),
  pools: t.map(PoolState).optional(),
  sheet: t.string().optional(),
  lore: t.string().optional(),
  weapons: t.string().optional(),
  items: t.string().optional(),
  spent: t.ref(SpentState).optional(),
  darkvision: t.number().optional(),
  light: t.number().optional(),
  abilities: t.string().optional(),
  resources: t.string().optional(),
  recharging: t.string().optional(),
  reacted: t.boolean().optional(),
  notes: t.string().optional(),
  tactics: t.string().optional(),
  lastHit: t.string().optional(),
  hurtBy: t.string().optional(),
});
export type CombatantState = SchemaType<typeof CombatantState>;

export const AreaState = schema({
  scene: t.string(),
  x: t.number(),
  y: t.number(),
  radius: t.number(),
  squares: t.string(),
  rounds: t.number(),
  smoke: t.boolean(),
  profile: t.string(),
  secret: t.boolean().optional(),
  name: t.string().optional(),
  difficult: t.boolean().optional(),
});
export type AreaState = SchemaType<typeof AreaState>;

// Each map holds a region in tiles of 16 x 16 squares, so that a step sends only the tiles that it changes.
export const SceneState = schema({
  name: t.string(),
  width: t.number(),
  height: t.number(),
  fog: t.string(),
  image: t.string().optional(),
  sight: t.string(),
  dark: t.boolean(),
  sightRange: t.number(),
  difficult: t.map("string"),
  inSight: t.map("string").optional(),
  explored: t.map("string").optional(),
  smokeInSight: t.map("string").optional(),
});
export type SceneState = SchemaType<typeof SceneState>;

export const LightState = schema({ scene: t.string(), x: t.number(), y: t.number(), radius: t.number() });
export type LightState = SchemaType<typeof LightState>;

export const RequestState = schema({
  seat: t.string(),
  text: t.string(),
  reason: t.string(),
  arrival: t.boolean().optional(),
});
export type RequestState = SchemaType<typeof RequestState>;

export const PromptState = schema({ actor: t.string(), ability: t.string(), text: t.string() });
export type PromptState = SchemaType<typeof PromptState>;

export const DrawingState = schema({
  scene: t.string(),
  kind: t.string(),
  colour: t.string(),
  parts: t.string(),
  text: t.string().optional(),
  seat: t.string().optional(),
  secret: t.boolean().optional(),
});
export type DrawingState = SchemaType<typeof DrawingState>;

export const HandoutState = schema({
  title: t.string(),
  text: t.string(),
  image: t.string().optional(),
  to: t.string().optional(),
});
export type HandoutState = SchemaType<typeof HandoutState>;

export const RoomState = schema({
  ruleset: t.string(),
  seq: t.number(),
  name: t.string(),
  scene: t.string(),
  width: t.number(),
  height: t.number(),
  paused: t.boolean(),
  round: t.number(),
  turn: t.string().optional(),
  order: t.string(),
  combatants: t.map(CombatantState),
  areas: t.map(AreaState),
  scenes: t.map(SceneState),
  requests: t.map(RequestState),
  freeUnderFog: t.string().optional(),
  prompts: t.map(PromptState),
  waitingFor: t.string().optional(),
  lights: t.map(LightState),
  drawings: t.map(DrawingState),
  handouts: t.map(HandoutState),
});
export type RoomState = SchemaType<typeof RoomState>;
