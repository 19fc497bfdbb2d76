import { widestCone } from "@affray/shared/board/shapes";
import { squareSchema } from "@affray/shared/board/square";
import { pointSchema } from "@affray/shared/board/walls";
import type { Collection, Records } from "@affray/shared/encounter/records";
import { statusSchema } from "@affray/shared/ledger/steps";
import { limits } from "@affray/shared/limits";
import { itemSchema, weaponBaseSchema } from "@affray/shared/protocol/gear";
import { logEntrySchema } from "@affray/shared/protocol/log";
import { coreSettingsSchema } from "@affray/shared/protocol/settings";
import { mapImageSchema } from "@affray/shared/protocol/view";
import { idSchema } from "@affray/shared/validation";
import { z } from "zod";

// The shapes of what a store holds, for what arrives from outside. The types keep them in step with the records.

const count = z.int().min(0);
const name = z.string().max(4 * limits.nameLength);
const profile = z.string().max(4 * limits.profileLength);
const fields = z.record(z.string(), z.unknown());
const side = z.int().min(1).max(limits.boardSide);
const line = count.max(limits.boardSide - 1);
const place = z.tuple([line, line]);
const region = z.array(z.tuple([line, line, line])).max(limits.boardSide ** 2 / 2);
const level = z.object({ value: z.int(), max: z.int() });
const timer = z.object({ rounds: z.int(), slot: z.int().nullable() });
const origin = z.object({ source: idSchema.nullable(), secret: z.boolean() });

/** A stored record has no field left for a default to fill in. */
function whole<T extends object>(schema: z.ZodType<T> & { shape: object }, optional: string[] = []): z.ZodType<T> {
  const needed = Object.keys(schema.shape).filter((field) => !optional.includes(field));
  return z
    .unknown()
    .refine((value) => needed.every((field) => Object.hasOwn(Object(value), field)), { error: "lacks a field" })
    .pipe(schema);
}

const conditionSchema = origin.extend({
  id: name,
  label: name,
  instance: count,
  timer: timer.nullable(),
  profile: profile.optional(),
  cloud: idSchema.optional(),
  ticked: z.boolean().optional(),
});

export const recordSchemas: { [C in Collection]: z.ZodType<Records[C]> } = {
  table: z.object({ id: z.literal("table"), name, liveScene: idSchema, settings: whole(coreSettingsSchema.loose()) }),
  clock: z.object({
    id: z.literal("clock"),
    round: count,
    slots: z.array(
      z.object({
        id: z.int(),
        combatant: idSchema.nullable(),
        initiative: z.number().nullable(),
        turn: z.enum(["waiting", "delayed", "taken"]),
      }),
    ),
    current: z.int().nullable(),
    orderedByHand: z.boolean(),
  }),
  pause: z.object({ id: z.literal("pause") }),
  scenes: z.object({ id: idSchema, name, width: side, height: side, fog: region, image: mapImageSchema.nullable() }),
  combatants: z.object({
    id: idSchema,
    ordinal: count,
    scene: idSchema,
    at: place,
    size: z.int().min(1).max(limits.combatantSize),
    name,
    side: name,
    picture: idSchema.nullable(),
    hidden: z.boolean(),
    studied: z.boolean(),
    playable: z.boolean(),
    controller: idSchema.nullable(),
    aboard: idSchema.nullable(),
    sheet: fields,
    weapons: z.array(weaponBaseSchema.loose()).max(limits.weapons),
    items: z.array(whole(itemSchema, ["pool", "uses"])).max(limits.weapons),
    pools: z.record(z.string(), level.extend({ apparent: level.optional() })),
    status: statusSchema,
    conditions: z.array(conditionSchema).max(limits.conditions),
    spent: z.object({ actions: z.int(), attacks: count, squares: count, diagonals: count }),
    thisRound: z.array(z.string()),
    marks: z.array(z.string()),
  }),
  clouds: origin.extend({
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
    squares: region,
    timer,
    smoke: z.boolean(),
    profile,
  }),
  walls: z.object({
    id: idSchema,
    scene: idSchema,
    from: pointSchema,
    to: pointSchema,
    door: z.boolean(),
    window: z.boolean(),
    open: z.boolean(),
  }),
  requests: z.object({ id: idSchema, seat: idSchema, command: fields, text: z.string(), reason: z.string() }),
};

export const collectionSchema = z.keyof(z.object(recordSchemas));

export const foundingSchema = z.object({
  ruleset: idSchema,
  opening: z.record(collectionSchema, z.array(z.unknown())),
});

/** Seats' ids are keys of plain objects, and stand where "gm" and "spectator" also do. */
const seatId = z
  .string()
  .regex(/^[\w-]{1,80}$/, { error: "is not a seat's id" })
  .refine((id) => !(id in Object.prototype) && id !== "gm" && id !== "spectator", { error: "is not a seat's id" });

const counts = z.object({ gm: count, public: count, extra: z.record(seatId, count) });
const mark = z.object({ reverses: z.int().min(1), original: z.int().min(1), text: z.string() }).nullable();

function pieceOf<Value extends z.ZodType>(value: Value) {
  const seats = z.record(seatId, z.union([z.literal("gm"), value.nullable()]));
  return z.object({ public: value.optional(), gm: value.nullish(), seats: seats.optional() });
}

export const entrySchema = z.object({
  seq: z.int(),
  time: count.max(8.64e15),
  sender: z.union([z.literal("gm"), seatId]),
  command: z.looseObject({ type: z.string(), key: z.string().max(200).optional() }),
  changes: z.array(
    z.object({ collection: collectionSchema, id: z.string(), before: fields.nullable(), after: fields.nullable() }),
  ),
  showing: z.object({
    heading: pieceOf(logEntrySchema.pick({ type: true, text: true, by: true, forced: true }).strict()),
    ledger: z.array(pieceOf(logEntrySchema.shape.ledger.element)),
    cues: z.array(pieceOf(logEntrySchema.shape.cues.element)),
    changes: z.array(pieceOf(logEntrySchema.shape.changes.element)),
  }),
  head: z.object({ counts, undo: mark, redo: mark }),
  beneath: mark,
  original: counts.optional(),
});

export const seatsSchema = z
  .array(z.object({ id: seatId, name }))
  .max(limits.seats)
  .refine((seats) => new Set(seats.map(({ id }) => id)).size === seats.length, { error: "names a seat twice" });

export const imagePartSchema = z.object({ id: z.string().regex(/^[\w.-]{1,120}$/), part: z.base64() });

export const backedUpRoomSchema = z.object({ id: z.string().regex(/^[\w-]{1,80}$/), access: z.string() });
