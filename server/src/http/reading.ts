import type { FastifyReply, FastifyRequest } from "fastify";
import { unauthorized, unavailable } from "../rooms/refusals.ts";
import type { Services } from "./api.ts";
import { callerOf } from "./gate.ts";

/** Answers a call with what `read` gives, when the room's share of time allows. */
export async function answerInTurn(
  { rateLimits }: Services,
  request: FastifyRequest,
  reply: FastifyReply,
  read: (caller: ReturnType<typeof callerOf>) => unknown,
): Promise<void> {
  const caller = callerOf(request);
  const { room, member, digest } = caller;
  const crowded = rateLimits.checkWaitingReads(room, member);
  if (crowded) return reply.send(crowded);
  await rateLimits.inTurn(room, member, async () => {
    if (reply.raw.destroyed) return;
    const refusal = room.isClosed ? unavailable : !room.admits(digest) && unauthorized;
    // Writing the JSON is part of the turn. Waiting for a slow reader to take it is not.
    void reply.send(refusal || (await read(caller)));
  });
  await reply;
}
