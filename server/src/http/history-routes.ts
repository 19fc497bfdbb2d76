import { senderId } from "@affray/shared/engine/entry";
import { limits } from "@affray/shared/limits";
import { openingAnswerSchema, vantageQuerySchema, wordsSchema } from "@affray/shared/protocol/calls";
import { refuse } from "@affray/shared/refusal";
import { z } from "zod";
import { unauthorized, unavailable } from "../rooms/refusals.ts";
import { openStream, streamCount } from "../sync/feed.ts";
import { tooManySpectators } from "../sync/table-room.ts";
import type { Api, Services } from "./api.ts";
import { callerOf, gate, members, roomParamsSchema as params } from "./gate.ts";
import { answerInTurn } from "./reading.ts";

const seqSchema = z.coerce.number().int().min(0);

const tooManyStreams = refuse("too-large", `One token may have ${limits.streamsPerToken} streams open at once.`);

/** Following a room's log as it grows, and starting it again from the beginning. */
export function addHistoryRoutes(api: Api, services: Services): void {
  const onRequest = gate(services, members, { metered: true });

  api.get(
    "/api/rooms/:id/events",
    {
      onRequest,
      exposeHeadRoute: false,
      schema: {
        tags: ["Reading"],
        summary: "Follow your log as Server-Sent Events",
        description: "Each event's `id` is an entry's `seq`, and its `data` is the Entry. Resume with `Last-Event-ID`.",
        produces: ["text/event-stream"],
        params,
        querystring: z.object({
          after: seqSchema.default(0).describe("The last entry that you have"),
          words: wordsSchema,
        }),
        headers: z.looseObject({ "last-event-id": seqSchema.optional().describe("Outranks `after`") }),
      },
    },
    async (request, reply) => {
      const { room, member, digest } = callerOf(request);
      const isSpectator = member.role === "spectator";
      const onSockets = isSpectator ? await services.sockets.spectatorsOnSockets(room) : 0;
      if (room.isClosed) return unavailable;
      if (!room.admits(digest)) return unauthorized;
      const caller = { member, digest, address: request.ip };
      const crowded = services.rateLimits.checkSockets(caller);
      if (crowded) return crowded;
      const open = onSockets + streamCount(room, senderId(member));
      if (open >= (isSpectator ? limits.spectators : limits.streamsPerToken))
        return isSpectator ? tooManySpectators : tooManyStreams;
      const after = request.headers["last-event-id"] ?? request.query.after;
      const last = room.seqFor(member);
      if (after > last)
        return refuse("conflict", `Your log ends at entry ${last}, so it cannot resume after ${after}.`);

      const response = reply.hijack().raw;
      if (response.destroyed) return;
      services.rateLimits.holdSocket(caller, response);
      // Closing the connection with the stream lets a server that is shutting down finish.
      reply.headers({ "content-type": "text/event-stream", connection: "close", "x-accel-buffering": "no" });
      for (const [name, value] of Object.entries(reply.getHeaders())) response.setHeader(name, value ?? "");
      await openStream(
        room,
        { member, digest },
        { after, words: request.query.words },
        response,
        services.rateLimits,
      ).catch((error: unknown) => request.log.error({ err: error }, "A stream could not read the journal"));
    },
  );

  api.get(
    "/api/rooms/:id/opening",
    {
      onRequest,
      schema: {
        tags: ["Reading"],
        summary: "Your view before the first entry",
        description: "Applying each entry's `changes` to it gives what you saw at that entry.",
        params,
        querystring: vantageQuerySchema,
        response: { 200: openingAnswerSchema },
      },
    },
    (request, reply) =>
      answerInTurn(services, request, reply, ({ room, member }) =>
        room.opening(request.query.as ? { role: request.query.as } : member),
      ),
  );
}
