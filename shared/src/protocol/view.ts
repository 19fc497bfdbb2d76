import { z } from "zod";
import { type Region, regionSchema, union, without } from "../board/region.ts";
import { squareSchema } from "../board/square.ts";
import { pointSchema } from "../board/walls.ts";
import { statusSchema } from "../ledger/steps.ts";
import { idSchema } from "../validation.ts";
import { abilitySchema, resourceSchema } from "./abilities.ts";
import { tacticsSchema } from "./autoplay.ts";
import { itemSchema, weaponBaseSchema } from "./gear.ts";
import { coreSettingsSchema } from "./settings.ts";
import { conditionRuleSchema } from "./steps.ts";
import { drawingViewSchema, handoutViewSchema } from "./table-talk.ts";

export const bandSchema = z.enum(["unhurt", "hurt", "badly-hurt", "near-down", "out"]);
export type Band = z.infer<typeof bandSchema>;

const levelSchema = z.object({ value: z.int(), max: z.int() });

export const poolViewSchema = levelSchema.extend({
  full: z.int().optional().describe("What max was, when some of it has been lost"),
  apparent: levelSchema.optional().describe("GM only: what everyone else believes, when that differs"),
});
export type PoolView = z.infer<typeof poolViewSchema>;

export const conditionViewSchema = z.object({
  label: z.string(),
  stacks: z.int(),
  rounds: z.int().optional().describe("Until its last instance ends; absent if one lasts until removed"),
  profile: z.string().optional(),
  secret: z.boolean().optional().describe("GM only: nobody else knows of it"),
  value: z.int().optional().describe("The highest of its instances'; a venom's stage"),
  until: z.literal("turn-end").optional().describe("It ends with the bearer's next turn"),
  givenBy: z.string().optional().describe("The seat that gave it by command, and may remove it"),
  source: z.string().optional().describe("Who gave it, for the GM and its controller, if its sheet asks `gaveTarget`"),
  rule: conditionRuleSchema.optional().describe("What it does, if it is not in the settings and the viewer knows"),
});
export type ConditionView = z.infer<typeof conditionViewSchema>;

export const resourceViewSchema = resourceSchema.omit({ id: true }).extend({ value: z.int() });
export type ResourceView = z.infer<typeof resourceViewSchema>;

export const spentSchema = z.object({ actions: z.int(), attacks: z.int(), squares: z.int(), diagonals: z.int() });
export type Spent = z.infer<typeof spentSchema>;

/** Hits in a row, on one target with one weapon. */
export const lastHitSchema = z.object({ target: z.string(), weapon: z.string(), count: z.int() });

/** The fields of a combatant's record that go into a view just as they are, for whoever sees the combatant. */
export const publicFieldsSchema = z.object({
  name: z.string(),
  side: z.string(),
  scene: z.string(),
  at: squareSchema,
  size: z.int(),
  status: statusSchema,
});

export const combatantViewSchema = publicFieldsSchema.extend({
  band: bandSchema,
  conditions: z.record(z.string(), conditionViewSchema),
  picture: z.string().optional(),
  controller: z.string().optional(),
  playable: z.boolean().optional(),
  hidden: z.boolean().optional(),
  studied: z.boolean().optional().describe("The GM has shown its defences to the players"),
  aboard: z.string().optional().describe("The vehicle that it rides in"),
  pools: z.record(z.string(), poolViewSchema).optional(),
  sheet: z.record(z.string(), z.unknown()).optional(),
  lore: z.record(z.string(), z.unknown()).optional().describe("The studied part of a sheet that is otherwise closed"),
  weapons: z.array(weaponBaseSchema.loose()).optional(),
  items: z.array(itemSchema).optional(),
  darkvision: z.int().optional().describe("Seen with the sheet"),
  light: z.int().optional().describe("The radius of the light that it carries"),
  spent: spentSchema.optional().describe("Controller and GM only: what it has used of this turn"),
  abilities: z.array(abilitySchema).optional().describe("With the sheet, if it has any"),
  resources: z.record(z.string(), resourceViewSchema).optional().describe("With the sheet, if it has any"),
  recharging: z.record(z.string(), z.int()).optional().describe("The rounds until each ability can be used again"),
  reacted: z.boolean().optional().describe("Controller and GM only: its reaction is spent"),
  lastHit: lastHitSchema.optional().describe("Controller and GM only: its last action, if a test of its own asks"),
  hurtBy: z.array(z.string()).optional().describe("Likewise: the types of damage taken since its last turn"),
  notes: z.string().optional().describe("Controller and GM only"),
  tactics: tacticsSchema.optional().describe("Controller and GM only"),
});
export type CombatantView = z.infer<typeof combatantViewSchema>;

export const areaViewSchema = z.object({
  scene: z.string(),
  at: squareSchema,
  radius: z.int(),
  squares: regionSchema,
  rounds: z.int(),
  smoke: z.boolean(),
  profile: z.string().describe("What it does to those inside; empty for plain smoke"),
  secret: z.boolean().optional(),
  name: z.string().optional().describe("The ability that lingers here"),
  difficult: z.boolean().optional().describe("It is difficult ground"),
});
export type AreaView = z.infer<typeof areaViewSchema>;

const extent = z.number().positive().max(10_000);
const offset = z.number().min(-10_000).max(10_000);

/** A picture under the grid, and where it lies, in squares. */
export const mapImageSchema = z.strictObject({ id: idSchema, x: offset, y: offset, width: extent, height: extent });
export type MapImage = z.infer<typeof mapImageSchema>;

export const sightSchema = z
  .enum(["all", "party"])
  .describe("Players see all that is clear of fog, or only what their characters see");

/** The regions of a scene that change as the party walks. All but the GM are sent them less what fog covers. */
const squaresSchema = z.object({
  difficult: regionSchema.describe("Ground that costs 1 more to enter"),
  inSight: regionSchema.optional().describe("With the party's sight: what it sees now"),
  explored: regionSchema.optional().describe("With the party's sight: what it sees or has seen"),
  smokeInSight: regionSchema.optional().describe("With the party's sight: the near side of smoke that it faces"),
});
export const squaresFields = squaresSchema.keyof().options;

export const sceneViewSchema = squaresSchema.extend({
  name: z.string(),
  width: z.int(),
  height: z.int(),
  fog: regionSchema.describe("With the party's sight only the GM is sent it; to the others it is unexplored"),
  image: mapImageSchema.optional(),
  sight: sightSchema,
  dark: z.boolean(),
  sightRange: z.int(),
});
export type SceneView = z.infer<typeof sceneViewSchema>;

export const lightViewSchema = z.object({ scene: z.string(), at: squareSchema, radius: z.int() });
export type LightView = z.infer<typeof lightViewSchema>;

export const wallViewSchema = z.object({
  scene: z.string(),
  door: z.boolean(),
  window: z.boolean(),
  open: z.boolean(),
  low: z.boolean().optional(),
  locked: z.boolean().optional().describe("GM only"),
  secret: z.boolean().optional().describe("GM only"),
  lastSeenOpen: z.boolean().optional().describe("GM only: how the party remembers a door, when that differs"),
  parts: z
    .array(z.object({ from: pointSchema, to: pointSchema }))
    .describe("One, unless only some of it has been seen"),
});
export type WallView = z.infer<typeof wallViewSchema>;

export const requestViewSchema = z.object({
  seat: z.string(),
  text: z.string(),
  reason: z.string(),
  arrival: z.boolean().optional().describe("It asks to add a combatant, which the GM places"),
});
export type RequestView = z.infer<typeof requestViewSchema>;

export const promptViewSchema = z.object({
  actor: z.string(),
  ability: z.string(),
  text: z.string().describe("What is at stake"),
});
export type PromptView = z.infer<typeof promptViewSchema>;

export const settingsViewSchema = coreSettingsSchema.loose();
export type SettingsView = z.infer<typeof settingsViewSchema>;

export const tableViewSchema = z.object({
  name: z.string(),
  scene: z.string().describe("The live scene"),
  board: z.object({ width: z.int(), height: z.int() }),
  paused: z.boolean(),
  round: z.int(),
  turn: z.string().nullable(),
  order: z.array(z.string()),
  freeUnderFog: z
    .array(z.object({ id: z.string(), name: z.string() }))
    .optional()
    .describe("Free characters that fog hides; a player may still claim one"),
  waitingFor: z.string().optional().describe("The combatant that is being asked whether it reacts"),
});
export type TableView = z.infer<typeof tableViewSchema>;

export const viewSchema = tableViewSchema.extend({
  ruleset: z.string(),
  seq: z.int().describe("The last entry in this viewer's log"),
  combatants: z.record(z.string(), combatantViewSchema),
  areas: z.record(z.string(), areaViewSchema),
  scenes: z.record(z.string(), sceneViewSchema),
  requests: z.record(z.string(), requestViewSchema),
  prompts: z.record(z.string(), promptViewSchema).describe("At most one, for the GM and its actor's controller"),
  lights: z.record(z.string(), lightViewSchema).describe("Lamps"),
  drawings: z.record(z.string(), drawingViewSchema),
  handouts: z.record(z.string(), handoutViewSchema),
});
export type View = z.infer<typeof viewSchema>;

function wholeChangeSchema<Name extends string, Value extends z.ZodType>(collection: Name, value: Value) {
  return z.object({ collection: z.literal(collection), id: z.string(), value });
}

export type CombatantFields = { [Field in keyof CombatantView]?: CombatantView[Field] | null };

const combatantFieldsSchema: z.ZodType<CombatantFields> = z.object(
  Object.fromEntries(Object.entries(combatantViewSchema.shape).map(([field, schema]) => [field, schema.nullish()])),
);

/**
 * `value` is one whole record of a view as it now is, or null when it is gone. A combatant that was in view before
 * has `fields` instead: those that changed, with null for one that is gone. `changedCombatant` applies either.
 * A scene of which only regions changed comes as `squares`, with what each gained and lost. `changedScene` applies that.
 */
export const viewChangeSchema = z.union([
  z.object({ collection: z.literal("combatants"), id: z.string(), fields: combatantFieldsSchema }),
  z.object({
    collection: z.literal("squares"),
    id: z.string().describe("The scene's"),
    added: squaresSchema.partial(),
    removed: squaresSchema.partial(),
  }),
  wholeChangeSchema("table", tableViewSchema),
  wholeChangeSchema("settings", settingsViewSchema),
  wholeChangeSchema("combatants", combatantViewSchema.nullable()),
  wholeChangeSchema("areas", areaViewSchema.nullable()),
  wholeChangeSchema("scenes", sceneViewSchema.nullable()),
  wholeChangeSchema("walls", wallViewSchema.nullable()),
  wholeChangeSchema("drawings", drawingViewSchema.nullable()),
  wholeChangeSchema("handouts", handoutViewSchema.nullable()),
  wholeChangeSchema("requests", requestViewSchema.nullable()),
  wholeChangeSchema("prompts", promptViewSchema.nullable()),
  wholeChangeSchema("lights", lightViewSchema.nullable()),
]);
export type ViewChange = z.infer<typeof viewChangeSchema>;

export function changedCombatant(
  before: CombatantView | undefined,
  change: Extract<ViewChange, { collection: "combatants" }>,
): CombatantView | null {
  if ("value" in change) return change.value;
  if (!before) return null;
  const after = Object.assign({ ...before }, change.fields);
  for (const [field, value] of Object.entries(change.fields)) if (value === null) Reflect.deleteProperty(after, field);
  return after;
}

export type SquaresChange = Extract<ViewChange, { collection: "squares" }>;

export function changedRegion(region: Region, added: Region = [], removed: Region = []): Region {
  return union([without(region, removed), added]);
}

export function changedScene(before: SceneView, { added, removed }: SquaresChange): SceneView {
  const after = { ...before };
  for (const field of squaresFields) {
    if (added[field] || removed[field]) after[field] = changedRegion(before[field] ?? [], added[field], removed[field]);
  }
  return after;
}

/** Looks up by an id that a user chose, so that `constructor` is an id like any other. */
export function recordOf<T>(records: Readonly<Record<string, T>>, id: string | null | undefined): T | undefined {
  return typeof id === "string" && Object.hasOwn(records, id) ? records[id] : undefined;
}
