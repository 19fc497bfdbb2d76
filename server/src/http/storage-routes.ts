import { dropHistoryQuerySchema, storageSchema } from "@affray/shared/protocol/storage";
import { Refused } from "@affray/shared/refusal";
import type { FastifyError, FastifyReply, FastifyRequest } from "fastify";
import type { LiveRoom } from "../rooms/live-room.ts";
import { dropHistory, dropUnusedImages, storageOf } from "../rooms/storage.ts";
import { storageRefusals } from "../store/troubles.ts";
import type { Api, Services } from "./api.ts";
import { callerOf, gate, roomParamsSchema as params, tokenOf } from "./gate.ts";

/** Seeing what a table takes up, and deleting some or all of it. */
export function addStorageRoutes(api: Api, services: Services): void {
  const { config, directory } = services;
  const onRequest = gate(services, ["gm"], { metered: true });
  const common = { tags: ["Tables"], params, response: { 200: storageSchema } };

  async function afterErasing(room: LiveRoom) {
    await directory.erase();
    return storageOf(room, config.storageCaps);
  }

  api.get(
    "/api/rooms/:id/storage",
    { onRequest, schema: { ...common, summary: "How much of its storage the table uses", description: "GM only." } },
    (request) => storageOf(callerOf(request).room, config.storageCaps),
  );

  api.delete(
    "/api/rooms/:id/unused-images",
    {
      onRequest,
      schema: {
        ...common,
        summary: "Drop unused images",
        description:
          "GM only. Deletes those that nothing at the table or in its library has now. Undo cannot bring them back.",
      },
    },
    async (request) => {
      const { room, digest } = callerOf(request);
      return (await dropUnusedImages(room, digest)) ?? afterErasing(room);
    },
  );

  api.delete(
    "/api/rooms/:id/history",
    {
      onRequest,
      schema: {
        ...common,
        summary: "Drop old history",
        description: "GM only. Every log keeps its numbering and starts at the cut, and undo stops there.",
        querystring: dropHistoryQuerySchema,
      },
    },
    async (request) => {
      const { room, digest } = callerOf(request);
      return (await dropHistory(room, digest, request.query.before)) ?? afterErasing(room);
    },
  );

  api.delete(
    "/api/rooms/:id",
    {
      onRequest: gate(services, ["gm"]),
      async errorHandler(error: FastifyError, request: FastifyRequest, reply: FastifyReply) {
        if (!(error instanceof Refused && error.refusal === storageRefusals.damaged)) throw error;
        return reply.send(await directory.removeUnopened(params.parse(request.params).id, tokenOf(request)));
      },
      schema: {
        ...common,
        summary: "Delete a table",
        description: "GM only. It cannot be undone.",
        response: { 200: params },
      },
    },
    async (request) => {
      const { room, digest } = callerOf(request);
      const removed = await room.remove(digest);
      await directory.erase();
      return removed;
    },
  );
}
