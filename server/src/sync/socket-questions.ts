import { logQuerySchema } from "@affray/shared/protocol/calls";
import { optionsQuerySchema } from "@affray/shared/protocol/questions";
import { isRefusal } from "@affray/shared/refusal";
import { validate } from "@affray/shared/validation";
import type { Auth, LiveRoom } from "../rooms/live-room.ts";
import { logFor, meIn, optionsFor, previewFor } from "../rooms/questions.ts";

export type Question = (room: LiveRoom, member: Auth["member"], input: unknown) => unknown;

/** The socket's requests that change nothing, by message type. Each takes what its HTTP call does. */
export const socketQuestions: Record<string, Question> = {
  me: meIn,
  preview: previewFor,
  options(room, member, input) {
    const query = validate(optionsQuerySchema.strict(), input);
    return isRefusal(query) ? query : optionsFor(room, member, query.actor);
  },
  log(room, member, input) {
    const query = validate(logQuerySchema.strict(), input);
    return isRefusal(query) ? query : logFor(room, member, query);
  },
};
