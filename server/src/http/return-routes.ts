import { attendanceSchema, returnAnswerSchema, returnSchema, returnVerdictSchema } from "@affray/shared/protocol/calls";
import { z } from "zod";
import { returnsOf } from "../rooms/returns.ts";
import type { Api, Services } from "./api.ts";
import { admissionOf, callerOf, gate, roomParamsSchema as params } from "./gate.ts";

/** Letting a player who has lost their link back into their seat. */
export function addReturnRoutes(api: Api, services: Services): void {
  api.post(
    "/api/rooms/:id/returns",
    {
      onRequest: gate(services, ["invited"], { metered: true }),
      schema: {
        tags: ["Seats and links"],
        summary: "Ask for a seat back",
        description: "With the invite token. Repeat it until it is `admitted`, when `token` has become the seat's.",
        params,
        body: returnSchema,
        response: { 200: returnAnswerSchema },
      },
    },
    (request) => {
      const { room, digest } = admissionOf(request);
      return returnsOf(room).ask(request.body, { invite: digest, address: request.ip });
    },
  );

  api.delete(
    "/api/rooms/:id/returns",
    {
      onRequest: gate(services, ["invited"], { metered: true }),
      schema: {
        tags: ["Seats and links"],
        summary: "Stop asking for a seat back",
        description: "With the invite token, and the `token` that was asked with.",
        params,
        body: returnSchema.pick({ token: true }),
      },
    },
    (request) => {
      returnsOf(admissionOf(request).room).withdraw(request.body.token);
      return {};
    },
  );

  api.put(
    "/api/rooms/:id/returns/:code",
    {
      onRequest: gate(services, ["gm"], { metered: true }),
      schema: {
        tags: ["Seats and links"],
        summary: "Let a player back in, or not",
        description: "GM only. The attendance lists who is `returning`. Admitting one stops the seat's old link.",
        params: params.extend({ code: z.string() }),
        body: returnVerdictSchema,
        response: { 200: attendanceSchema },
      },
    },
    async (request) => {
      const gm = callerOf(request);
      const refusal = await returnsOf(gm.room).answer(gm, request.params.code, request.body.admit);
      return refusal ?? services.sockets.attendance(gm);
    },
  );
}
