import { z } from "zod";
import { squareSchema } from "../board/square.ts";
import { limits } from "../limits.ts";
import { idSchema, nameSchema } from "../validation.ts";
import { logEntrySchema } from "./log.ts";
import { settingsViewSchema, viewSchema, wallViewSchema } from "./view.ts";

export const newRoomSchema = z.strictObject({
  ruleset: idSchema,
  name: nameSchema.optional(),
  settings: z.record(z.string(), z.unknown()).optional(),
  sample: z.boolean().optional().describe("Sets up the ruleset's sample fight"),
});
export type NewRoom = z.infer<typeof newRoomSchema>;

export const createdRoomSchema = z.object({
  id: z.string(),
  tokens: z.object({ gm: z.string(), invite: z.string(), spectator: z.string() }),
  links: z.object({ gm: z.string(), invite: z.string(), spectator: z.string(), overlay: z.string() }),
});
export type CreatedRoom = z.infer<typeof createdRoomSchema>;

export const sharingSchema = z.object({
  tokens: createdRoomSchema.shape.tokens.omit({ gm: true }),
  links: createdRoomSchema.shape.links.omit({ gm: true }),
  invitationsOpen: z.boolean(),
  reach: z.enum(["this-machine", "network", "public"]).describe("From where the links can be opened"),
});
export type Sharing = z.infer<typeof sharingSchema>;

export const invitationsSchema = z.strictObject({ open: z.boolean() });

export const invitationSchema = z.object({
  name: z.string().describe("The table's"),
  players: z.array(z.string()).describe("The names under which someone may ask to return"),
});
export type Invitation = z.infer<typeof invitationSchema>;

const chosenTokenSchema = z
  .string()
  .regex(/^[\w-]{32,128}$/, { error: "must be 32 to 128 random letters, digits, - and _" })
  .describe("The new token, made at random by the caller, who then has it even if the answer is lost");

export const replacementSchema = z.strictObject({ token: chosenTokenSchema.optional() });

export const newSeatSchema = z.strictObject({
  name: nameSchema,
  token: chosenTokenSchema.optional(),
  helper: z.boolean().optional().describe("GM only: a seat on the GM's side"),
});
export const createdSeatSchema = z.object({
  seat: z.string(),
  name: z.string().describe("With a number added, if another seat's name looks the same"),
  token: z.string(),
  link: z.string(),
});
export type CreatedSeat = z.infer<typeof createdSeatSchema>;

export const returnSchema = z.strictObject({ name: nameSchema, token: chosenTokenSchema });

const returnCodeSchema = z.string().describe("Shown to the asker and the GM, who can so tell a player from a stranger");
export const returnAnswerSchema = z.discriminatedUnion("state", [
  z.object({ state: z.literal("waiting"), code: returnCodeSchema }),
  z.object({ state: z.literal("admitted") }),
]);
export type ReturnAnswer = z.infer<typeof returnAnswerSchema>;

const waitingReturnSchema = z.object({ code: returnCodeSchema, seat: z.string() });
export type WaitingReturn = z.infer<typeof waitingReturnSchema>;

export const returnVerdictSchema = z.strictObject({ admit: z.boolean() });

export const memberSchema = z.discriminatedUnion("role", [
  z.object({ role: z.literal("gm") }),
  z.object({ role: z.literal("player"), seat: z.string(), name: z.string() }),
  z.object({ role: z.literal("spectator") }),
]);
/** Whoever holds a token to a room. */
export type Member = z.infer<typeof memberSchema>;

export const attendanceSchema = z.object({
  gmOnline: z.boolean(),
  seats: z.array(z.object({ seat: z.string(), name: z.string(), online: z.boolean() })),
  watched: z.boolean().describe("Whether a player or a spectator is watching"),
  spectators: z.int().describe("Spectators' open sockets and event streams"),
  returning: z.array(waitingReturnSchema).optional().describe("For the GM, if anyone is asking for a seat back"),
});
export type Attendance = z.infer<typeof attendanceSchema>;

export const answerSchema = z.object({ entry: logEntrySchema });
export type Answer = z.infer<typeof answerSchema>;

export const vantageQuerySchema = z.object({
  as: z.literal("spectator").optional().describe("Gives what spectators saw, without counting as one"),
});

export const wordsSchema = z
  .union([z.boolean(), z.stringbool()], { error: "must be true or false" })
  .default(false)
  .describe("Gives each entry `lines`, its ledger in words");

export const logQuerySchema = vantageQuerySchema.extend({
  words: wordsSchema,
  after: z.coerce.number().int().min(0).default(0),
  limit: z.coerce
    .number()
    .int()
    .min(1)
    .refine((limit) => limit <= limits.logPage, { error: `may be at most ${limits.logPage}`, params: { limit: true } })
    .default(100),
});
export type LogQuery = z.infer<typeof logQuerySchema>;

export const wallsAnswerSchema = z.object({ seq: z.int(), walls: z.array(wallViewSchema.extend({ id: z.string() })) });
export type WallsAnswer = z.infer<typeof wallsAnswerSchema>;

export const settingsAnswerSchema = z.object({ seq: z.int(), settings: settingsViewSchema });
export type SettingsAnswer = z.infer<typeof settingsAnswerSchema>;

export const openingAnswerSchema = z.object({
  view: viewSchema,
  walls: wallsAnswerSchema.shape.walls,
  settings: settingsViewSchema,
});
export type OpeningAnswer = z.infer<typeof openingAnswerSchema>;

export const joinAnswerSchema = z.object({
  member: memberSchema,
  reservation: z
    .object({
      name: z.string(),
      sessionId: z.string(),
      roomId: z.string(),
      processId: z.string(),
      publicAddress: z.string().optional(),
    })
    .describe("For the Colyseus SDK's consumeSeatReservation"),
});
export type JoinAnswer = z.infer<typeof joinAnswerSchema>;

/** A pointer on the board. It is passed on and never stored. */
export const pingSchema = z.strictObject({ scene: idSchema, at: squareSchema });
/** The GM has no seat. */
export type Ping = z.infer<typeof pingSchema> & { seat: string | null; name: string };

/** The socket's close code when its token has stopped working. */
export const revokedCloseCode = 4401;
