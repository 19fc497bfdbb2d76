import { z } from "zod";
import { squareSchema } from "../board/square.ts";
import { pointSchema } from "../board/walls.ts";
import { rollsSchema } from "../dice/dice.ts";
import { statusSchema } from "../ledger/steps.ts";
import { limits } from "../limits.ts";
import { refuse } from "../refusal.ts";
import { bonusSchema, idSchema, nameSchema, positiveSchema } from "../validation.ts";
import { abilitySchema, answerSchema, resourceSchema } from "./abilities.ts";
import { tacticsSchema } from "./autoplay.ts";
import { itemSchema } from "./gear.ts";
import { amountSchema, profileSchema } from "./steps.ts";
import { colourSchema, noteSchema } from "./table-talk.ts";
import { mapImageSchema, sightSchema } from "./view.ts";

const envelopeSchema = z.strictObject({
  type: z.string(),
  key: z.string().min(1).max(200).optional().describe("A repeat of a key returns the first answer and does nothing"),
  rolls: rollsSchema.optional().describe("Faces from real dice, by purpose"),
  force: z.boolean().optional().describe("GM only: waives turn, actions, range, sight and being down"),
  scene: idSchema.optional().describe("GM only: the scene meant, when the command names no combatant"),
});

/** What every command has, the rulesets' own included. */
export type Envelope = z.infer<typeof envelopeSchema>;

/** Declares a command's shape. */
export function commandSchema<Type extends string, Fields extends z.ZodRawShape>(type: Type, fields: Fields) {
  return envelopeSchema.extend({ type: z.literal(type) }).extend(fields);
}

const actor = idSchema;
const target = idSchema;
const ids = z.array(idSchema).max(limits.combatants);
const keepSecrets = z.boolean().optional();
const rulesetFields = z.record(z.string(), z.unknown());
const innerCommand = z.looseObject({ type: z.string() });
const reach = z
  .int()
  .min(0)
  .refine((squares) => squares <= limits.boardSide, {
    error: `may be at most ${limits.boardSide}`,
    params: { limit: true },
  });
const boardSide = reach.min(1);
const boxes = z
  .array(z.tuple([squareSchema, squareSchema]))
  .max(2_000)
  .optional()
  .describe("Default: the whole board");

const whisper = {
  secret: z.boolean().optional().describe("Only the sender and the GM see it"),
  to: idSchema.optional().describe("A seat. Only it, the sender and the GM see this"),
};
const ink = {
  colour: colourSchema.optional(),
  secret: z.boolean().optional().describe("GM only: nobody else sees it"),
};

const combatantFields = z.object({
  name: nameSchema,
  sheet: rulesetFields.describe("The ruleset's sheet fields"),
  weapons: z.array(rulesetFields).max(limits.weapons).optional(),
  items: z.array(itemSchema).max(limits.weapons).optional(),
  abilities: z.array(abilitySchema).max(limits.abilities).optional(),
  resources: z.array(resourceSchema).max(limits.resources).optional(),
  side: z.string().trim().max(limits.nameLength).optional(),
  size: z.int().min(1).max(limits.combatantSize).optional(),
  playable: z.boolean().optional().describe("A player may claim it while no seat controls it"),
  picture: idSchema.nullable().optional().describe("An upload's id, or `icon-` and a name from `GET /icons`"),
  notes: noteSchema.optional().describe("For its controller and the GM"),
  tactics: tacticsSchema.nullable().optional().describe("How autoplay plays it; null for its own judgement"),
  darkvision: reach.optional().describe("How many squares it sees in the dark"),
  light: reach.optional().describe("The radius of the light that it carries; 0 for none"),
});

const wallFields = z.object({
  from: pointSchema,
  to: pointSchema,
  door: z.boolean().optional(),
  window: z.boolean().optional(),
  open: z.boolean().optional(),
  locked: z.boolean().optional().describe("Only the GM can open this door"),
  secret: z.boolean().optional().describe("While this door is shut, players take it for a wall"),
  low: z.boolean().optional().describe("It blocks nothing, gives cover, and costs 1 more square to cross"),
});

const lightFields = { at: squareSchema, radius: reach.min(1) };

const sceneFields = {
  width: boardSide.optional(),
  height: boardSide.optional(),
  sight: sightSchema.optional(),
  dark: z.boolean().optional().describe("The party sees only what is lit, next to it, or within its darkvision"),
  sightRange: reach.min(1).optional().describe("How many squares the party sees at most"),
};

export const commandSchemas = {
  add: commandSchema("add", {
    ...combatantFields.shape,
    id: idSchema.optional(),
    at: squareSchema,
    hidden: z.boolean().optional(),
    controller: idSchema.nullable().optional(),
  }),
  edit: commandSchema("edit", { target, ...combatantFields.partial().shape }),
  remove: commandSchema("remove", { target }),
  hide: commandSchema("hide", { target }),
  reveal: commandSchema("reveal", {
    target,
    keepSecrets: keepSecrets.describe("Only ends its hiding: silent damage stays unknown"),
  }),
  study: commandSchema("study", { target, known: z.boolean().default(true) }),
  assign: commandSchema("assign", { target, controller: idSchema.nullable() }),
  claim: commandSchema("claim", {
    target,
    instead: idSchema.optional().describe("A combatant of the sender's to give back in the same step"),
  }),
  release: commandSchema("release", { target }),
  unseat: commandSchema("unseat", { seat: idSchema }),

  wall: commandSchema("wall", { id: idSchema.optional(), ...wallFields.shape }),
  editWall: commandSchema("editWall", { wall: idSchema, ...wallFields.partial().shape }),
  removeWalls: commandSchema("removeWalls", { walls: z.array(idSchema).min(1).max(limits.walls) }),
  door: commandSchema("door", { wall: idSchema, open: z.boolean(), actor: actor.optional() }),

  addScene: commandSchema("addScene", {
    id: idSchema.optional(),
    name: nameSchema,
    ...sceneFields,
  }),
  editScene: commandSchema("editScene", {
    name: nameSchema.optional(),
    ...sceneFields,
    image: mapImageSchema.nullable().optional(),
    walls: z.array(z.strictObject(wallFields.shape)).max(limits.walls).optional().describe("Replaces all its walls"),
    lights: z.array(z.strictObject(lightFields)).max(limits.lights).optional().describe("Replaces all its lamps"),
  }),
  removeScene: commandSchema("removeScene", { scene: idSchema }),
  goToScene: commandSchema("goToScene", {
    scene: idSchema,
    bring: ids.optional().describe("Who comes along; by default, every combatant that a seat controls"),
    at: squareSchema.optional().describe("They arrive on the free squares nearest to this one"),
  }),
  fog: commandSchema("fog", { covered: z.boolean(), boxes }),
  ground: commandSchema("ground", { difficult: z.boolean(), boxes }),
  forget: commandSchema("forget", {}),
  light: commandSchema("light", {
    id: idSchema.optional().describe("A lamp that is there already is changed"),
    ...lightFields,
  }),
  removeLight: commandSchema("removeLight", { light: idSchema }),

  start: commandSchema("start", { order: ids.min(1).optional() }),
  finish: commandSchema("finish", {}),
  endTurn: commandSchema("endTurn", { actor: actor.optional() }),
  autoplay: commandSchema("autoplay", { actor }),
  delay: commandSchema("delay", { actor, after: idSchema.describe("The combatant after whose turn it goes on") }),
  reorder: commandSchema("reorder", {
    target,
    before: idSchema.nullable().describe("The combatant that it goes ahead of; null for last"),
  }),
  leaveOrder: commandSchema("leaveOrder", { target }),

  move: commandSchema("move", {
    actor,
    path: z.array(squareSchema).min(1).max(limits.pathSquares).optional(),
    to: squareSchema.optional(),
    careful: z.boolean().optional().describe("One square for a whole action's movement, which sets off no reaction"),
  }),
  place: commandSchema("place", { target, at: squareSchema }),
  shift: commandSchema("shift", { targets: ids.min(1), by: squareSchema }),
  attack: commandSchema("attack", {
    actor,
    weapon: idSchema,
    target: target.optional(),
    at: squareSchema.optional(),
    nonlethal: z.boolean().optional(),
    modifier: z.int().min(-20).max(20).optional().describe("A situational bonus to the roll, shown to everyone"),
  }),
  use: commandSchema("use", {
    actor,
    ability: idSchema,
    target: target.optional(),
    targets: z.array(idSchema).min(1).max(limits.combatants).optional().describe("One may be named twice"),
    at: squareSchema.optional(),
    to: squareSchema.optional().describe('Where the actor first walks, if the ability has a "move"'),
  }),
  escape: commandSchema("escape", { actor, condition: nameSchema }),
  damage: commandSchema("damage", {
    profile: profileSchema,
    target: target.optional(),
    at: squareSchema.optional(),
    from: squareSchema.optional().describe("Where a cone or a line starts"),
  }),
  act: commandSchema("act", { actor, text: nameSchema, actions: z.int().min(0).max(10).default(1) }),

  answer: commandSchema("answer", { actor, ability: idSchema, answer: answerSchema }),
  respond: commandSchema("respond", {
    actor,
    use: z.boolean().describe("Whether it reacts"),
    prompt: idSchema.optional().describe("The prompt meant, so that a late answer is not taken for the next one's"),
  }),

  heal: commandSchema("heal", {
    target,
    amount: amountSchema.optional(),
    pool: idSchema.optional(),
    magical: z.boolean().optional(),
    restoration: z.boolean().optional(),
    actor: actor.optional(),
    item: idSchema.optional().describe("The actor's healing item or ability, in place of an amount"),
  }),
  set: commandSchema("set", {
    target,
    pools: z.record(z.string(), bonusSchema).optional(),
    resources: z.record(z.string(), bonusSchema).optional(),
    status: statusSchema.optional(),
    keepSecrets: keepSecrets.describe("What the players see moves by as much as the true value, and not to it"),
  }),
  rest: commandSchema("rest", {
    length: z.enum(["short", "long"]),
    target: target.optional(),
    party: z.boolean().optional().describe("Only the players' and the free characters rest"),
  }),
  condition: commandSchema("condition", {
    target: target.optional(),
    targets: ids.min(1).optional(),
    name: nameSchema,
    remove: z.boolean().optional(),
    value: positiveSchema.optional(),
    rounds: positiveSchema.optional(),
  }),
  editCloud: commandSchema("editCloud", {
    area: idSchema,
    rounds: positiveSchema.optional(),
    at: squareSchema.optional(),
  }),
  removeCloud: commandSchema("removeCloud", { area: idSchema }),

  settings: commandSchema("settings", { name: nameSchema.optional(), settings: rulesetFields.optional() }),
  pause: commandSchema("pause", { paused: z.boolean() }),
  chat: commandSchema("chat", {
    text: z.string().trim().min(1).max(limits.chatLength),
    ...whisper,
  }),
  roll: commandSchema("roll", {
    dice: z.string().max(limits.profileLength),
    label: nameSchema.optional(),
    ...whisper,
  }),
  draw: commandSchema("draw", { points: z.array(pointSchema).min(1).max(limits.strokePoints), ...ink }),
  label: commandSchema("label", { at: pointSchema, text: nameSchema, ...ink }),
  pin: commandSchema("pin", {
    at: pointSchema,
    text: noteSchema.min(1),
    secret: z.boolean().optional().describe("Default: true, so only the GM sees it"),
  }),
  editNote: commandSchema("editNote", {
    note: idSchema,
    text: noteSchema.min(1).optional(),
    secret: z.boolean().optional(),
  }),
  erase: commandSchema("erase", {
    drawings: z
      .array(idSchema)
      .min(1)
      .max(2 * limits.drawings),
  }),
  show: commandSchema("show", {
    title: nameSchema.optional(),
    text: noteSchema.optional(),
    image: idSchema.optional().describe("The id that uploading a handout gave"),
    to: idSchema.optional().describe("A seat; by default, everyone"),
  }),
  removeHandout: commandSchema("removeHandout", { handout: idSchema }),
  ask: commandSchema("ask", { command: innerCommand, note: nameSchema.optional() }),
  allow: commandSchema("allow", {
    request: idSchema,
    at: squareSchema.optional().describe("Where a combatant that a player asks to add comes in"),
  }),
  deny: commandSchema("deny", { request: idSchema }),
  batch: commandSchema("batch", {
    commands: z.array(innerCommand).min(1).max(limits.batchCommands),
    label: nameSchema.optional().describe("What the GM's log calls the whole step"),
  }),
  undo: commandSchema("undo", { seq: positiveSchema.optional() }),
  redo: commandSchema("redo", { seq: positiveSchema.optional() }),
};

export type CoreCommandType = keyof typeof commandSchemas;
export type CommandOf<Type extends CoreCommandType> = z.output<(typeof commandSchemas)[Type]>;

/** A command that every ruleset has, as a client writes it. */
export type CoreCommand = z.input<(typeof commandSchemas)[CoreCommandType]>;

/** Any command as a client writes it: a core one, or one of a ruleset's own. */
export type Command = CoreCommand | (Envelope & Record<string, unknown>);

export const tooLargeCommand = refuse("too-large", `A command may be at most ${limits.commandBytes / 1024} KB.`);
