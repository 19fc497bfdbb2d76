import { z } from "zod";
import { widestCone } from "../board/shapes.ts";
import { squareSchema } from "../board/square.ts";
import { pointSchema } from "../board/walls.ts";
import { statusSchema } from "../ledger/steps.ts";
import { limits } from "../limits.ts";
import { abilitySchema, resourceSchema } from "../protocol/abilities.ts";
import { tacticsSchema } from "../protocol/autoplay.ts";
import { itemSchema, type WeaponBase, weaponBaseSchema } from "../protocol/gear.ts";
import { type CoreSettings, coreSettingsSchema } from "../protocol/settings.ts";
import { conditionRuleSchema } from "../protocol/steps.ts";
import { noteSchema } from "../protocol/table-talk.ts";
import { lastHitSchema, mapImageSchema, type Spent, sightSchema, spentSchema } from "../protocol/view.ts";
import { idSchema } from "../validation.ts";
import { drawingSchema, handoutSchema } from "./table-talk.ts";
import { promptSchema, requestSchema } from "./waiting.ts";

// These records are stored, so a change to one needs its step in migrations.ts.
// A record has no optional field, since a stored change cannot say that a field is gone: use null.

/** The types that a ruleset chooses for itself. */
export interface Game {
  sheet: Record<string, unknown>;
  weapon: WeaponBase;
  settings: CoreSettings;
  profile: object;
}

const count = z.int().min(0);
/** The rules build some names and profiles from several that were typed. */
const name = z.string().max(4 * limits.nameLength);
const profile = z.string().max(4 * limits.profileLength);
const fields = z.record(z.string(), z.unknown());
const boardSide = z.int().min(1).max(limits.boardSide);
const gridLine = count.max(limits.boardSide - 1);
const reach = count.max(limits.boardSide);
const region = z.array(z.tuple([gridLine, gridLine, gridLine])).max(limits.boardSide ** 2 / 2);

const levelSchema = z.object({ value: z.int(), max: z.int() });
export type Level = z.infer<typeof levelSchema>;

const poolSchema = levelSchema.extend({
  /** What everyone but the GM is shown, while that differs from the truth. */
  apparent: levelSchema.optional(),
});
export type Pool = z.infer<typeof poolSchema>;
export type Pools = Readonly<Record<string, Pool>>;

const timerSchema = z.object({ rounds: z.int(), slot: z.int().nullable() });
/** Loses a round each time that the order comes round to `slot`. In free play it has no slot, and waits. */
export type Timer = z.infer<typeof timerSchema>;

const originSchema = z.object({
  /** The combatant that caused it. */
  source: idSchema.nullable(),
  /** Known only to the GM and to the seat that controls its source. */
  secret: z.boolean(),
});
/** Where an effect came from. */
export type Origin = z.infer<typeof originSchema>;

const conditionSchema = originSchema.extend({
  id: name,
  label: name,
  /** Tells it from the bearer's other conditions. */
  instance: count,
  timer: timerSchema.nullable(),
  /** What it deals, in the ruleset's notation, when that came with the hit. */
  profile: profile.optional(),
  /** It ends when the bearer is no longer in this cloud. */
  cloud: idSchema.optional(),
  ticked: z.boolean().optional(),
  value: count.optional(),
  /** It ends once this many of the bearer's turns have. */
  turnEnds: count.optional(),
  /** What it does, if it was written in place. */
  rule: conditionRuleSchema.optional(),
  /** The DC of the save that gave it, and the tags and the reach of the ability or weapon. */
  dc: count.optional(),
  tags: z.array(name).readonly().optional(),
  reach: count.optional(),
  /** The seat that gave it by command. */
  seat: idSchema.optional(),
});
/** One instance of a condition. */
export type Condition = z.infer<typeof conditionSchema>;

const stockSchema = resourceSchema.extend({
  spent: count,
  /** How much of that was spent in secret. */
  unseen: count,
});
/** A resource, with how much of it is gone. */
export type Stock = z.infer<typeof stockSchema>;

const combatantSchema = z.object({
  id: idSchema,
  /** Its place in the order of adding. */
  ordinal: count,
  scene: idSchema,
  at: z.tuple([gridLine, gridLine]),
  size: z.int().min(1).max(limits.combatantSize),
  name,
  side: name,
  picture: idSchema.nullable(),
  darkvision: reach,
  /** The radius of the light that it carries; 0 for none. */
  light: reach,
  notes: noteSchema,
  tactics: tacticsSchema.nullable(),
  hidden: z.boolean(),
  studied: z.boolean(),
  playable: z.boolean(),
  /** A seat. Undo leaves it alone. */
  controller: idSchema.nullable(),
  aboard: idSchema.nullable(),
  sheet: fields,
  weapons: z.array(weaponBaseSchema.loose()).max(limits.weapons).readonly(),
  items: z.array(itemSchema).max(limits.weapons).readonly(),
  abilities: z.array(abilitySchema).max(limits.abilities).readonly(),
  resources: z.array(stockSchema).max(limits.resources).readonly(),
  recharging: z.array(z.object({ ability: idSchema, timer: timerSchema, secret: z.boolean() })).readonly(),
  reacted: z.boolean(),
  /** Its last action, if that was a hit. This and `hurtBy` are kept only for a sheet whose tests ask. */
  lastHit: lastHitSchema.nullable(),
  /** The types of damage that it has taken since it last ended a turn on its feet. */
  hurtBy: z.array(name).readonly(),
  /** What autoplay has seen it try in vain in this fight. */
  inVain: z.array(z.string()).max(limits.autoplayLessons).readonly(),
  pools: z.record(z.string(), poolSchema).readonly(),
  status: statusSchema,
  /** Oldest first. */
  conditions: z.array(conditionSchema).max(limits.conditions).readonly(),
  spent: spentSchema,
  /** The clouds and other once-a-round sources that have already affected it. */
  thisRound: z.array(z.string()).readonly(),
  /** The ruleset's own lasting marks, such as an ability that has been used up. */
  marks: z.array(z.string()).readonly(),
});
export interface Combatant<G extends Game = Game> extends Omit<z.infer<typeof combatantSchema>, "sheet" | "weapons"> {
  sheet: G["sheet"];
  weapons: readonly G["weapon"][];
}

const cloudSchema = originSchema.extend({
  id: idSchema,
  ordinal: count,
  scene: idSchema,
  area: z.object({
    kind: z.enum(["burst", "cone", "line"]),
    radius: count.max(limits.number),
    degrees: count.max(widestCone).optional(),
    throughWalls: z.boolean().optional(),
    at: squareSchema,
    towards: squareSchema.optional(),
  }),
  /** The squares that its area reaches past the walls as they now stand. */
  squares: region,
  timer: timerSchema,
  smoke: z.boolean(),
  /** In the ruleset's notation; empty if it does nothing to those inside. */
  profile,
  /** What an ability that lingers does to those inside. */
  effect: abilitySchema.pick({ name: true, do: true, tags: true, who: true, area: true }).nullable(),
  difficult: z.boolean(),
});
export type Cloud = z.infer<typeof cloudSchema>;

const wallSchema = z.object({
  id: idSchema,
  scene: idSchema,
  from: pointSchema,
  to: pointSchema,
  door: z.boolean(),
  window: z.boolean(),
  open: z.boolean(),
  locked: z.boolean(),
  secret: z.boolean(),
  low: z.boolean(),
  /** How the party takes a door to stand while it is out of sight. */
  lastSeenOpen: z.boolean(),
});
export type Wall = z.infer<typeof wallSchema>;

const lightSchema = z.object({ id: idSchema, scene: idSchema, at: z.tuple([gridLine, gridLine]), radius: reach });
/** A lamp. */
export type Light = z.infer<typeof lightSchema>;

const sceneSchema = z.object({
  id: idSchema,
  name,
  width: boardSide,
  height: boardSide,
  fog: region,
  image: mapImageSchema.nullable(),
  sight: sightSchema,
  dark: z.boolean(),
  sightRange: reach.min(1),
  difficult: region,
});
export type Scene = z.infer<typeof sceneSchema>;

/** One tile of the squares that have been in sight, so that a step stores only the tiles that it adds to. */
const rememberedSchema = z.object({ id: name, scene: idSchema, squares: region });

/** One tile of what the party has in sight. There are some only while the live scene goes by the party's sight. */
const partySightSchema = rememberedSchema.extend({ smoke: region });

const slotSchema = z.object({
  id: z.int(),
  combatant: idSchema.nullable(),
  initiative: z.number().nullable(),
  turn: z.enum(["waiting", "delayed", "taken"]),
});
/** A place in the turn order. It outlasts its combatant while a timer counts on it. */
export type Slot = z.infer<typeof slotSchema>;

const clockSchema = z.object({
  id: z.literal("clock"),
  /** 0 in free play. */
  round: count,
  slots: z.array(slotSchema).readonly(),
  current: z.int().nullable(),
  orderedByHand: z.boolean(),
});
export type Clock = z.infer<typeof clockSchema>;

const tableSchema = z.object({
  id: z.literal("table"),
  name,
  liveScene: idSchema,
  settings: coreSettingsSchema.loose(),
});
export interface Table<G extends Game = Game> extends Omit<z.infer<typeof tableSchema>, "settings"> {
  settings: G["settings"];
}

/** The table is paused while this record exists. */
const pauseSchema = z.object({ id: z.literal("pause") });

const recordsSchema = z.object({
  table: tableSchema,
  clock: clockSchema,
  pause: pauseSchema,
  scenes: sceneSchema,
  combatants: combatantSchema,
  clouds: cloudSchema,
  walls: wallSchema,
  drawings: drawingSchema,
  handouts: handoutSchema,
  requests: requestSchema,
  prompts: promptSchema,
  lights: lightSchema,
  sight: partySightSchema,
  remembered: rememberedSchema,
});

export interface Records<G extends Game = Game> extends Omit<z.infer<typeof recordsSchema>, "table" | "combatants"> {
  table: Table<G>;
  combatants: Combatant<G>;
}

export const collectionSchema = recordsSchema.keyof();
export type Collection = keyof Records;

export const recordSchemas: { [C in Collection]: z.ZodType<Records[C]> } = recordsSchema.shape;

export const nothingSpent: Spent = { actions: 0, attacks: 0, squares: 0, diagonals: 0 };
export const noClock: Clock = { id: "clock", round: 0, slots: [], current: null, orderedByHand: false };
export const blankScene: Omit<Scene, "id" | "name"> = {
  width: 40,
  height: 30,
  fog: [],
  image: null,
  sight: "all",
  dark: false,
  sightRange: 50,
  difficult: [],
};
