import { Readable } from "node:stream";
import { libraryListSchema, librarySchema } from "@affray/shared/forms/library";
import { revisionSchema } from "@affray/shared/protocol/library";
import { z } from "zod";
import { fileTextOf, libraryOf, removeEntry } from "../rooms/library.ts";
import type { Api, Services } from "./api.ts";
import { callerOf, gate, roomParamsSchema as params } from "./gate.ts";
import { answerInTurn } from "./reading.ts";

const fileType = "application/octet-stream";

/** Reading a table's library, and removing from it. Adding to it is an upload. */
export function addLibraryRoutes(api: Api, services: Services): void {
  const onRequest = gate(services, ["gm"], { metered: true });
  const tags = ["Library"];

  api.get(
    "/api/rooms/:id/library",
    {
      onRequest,
      schema: {
        tags,
        summary: "Read the library",
        description: "GM only. A creature's `picture` is the id of one of the table's images.",
        params,
        response: { 200: librarySchema },
      },
    },
    (request, reply) => answerInTurn(services, request, reply, ({ room }) => libraryOf(room)),
  );

  api.get(
    "/api/rooms/:id/library/file",
    {
      onRequest,
      schema: {
        tags,
        summary: "Save the library as a file",
        description: "GM only. The file is JSON, and holds the pictures. Post it to another table to copy the library.",
        produces: [fileType],
        params,
      },
    },
    async (request, reply) => {
      const { room, member } = callerOf(request);
      const library = await services.rateLimits.inTurn(room, member, () => libraryOf(room));
      reply.type(fileType).header("content-disposition", `attachment; filename="library-${room.id}.json"`);
      return reply.send(Readable.from(fileTextOf(room, library), { objectMode: false }));
    },
  );

  api.delete(
    "/api/rooms/:id/library/:list/:index",
    {
      onRequest,
      schema: {
        tags,
        summary: "Remove an entry from the library",
        description: "GM only. It is a conflict if the library has changed since `revision`. It cannot be undone.",
        params: params.extend({ list: libraryListSchema, index: z.coerce.number().int().min(0) }),
        querystring: revisionSchema,
        response: { 200: revisionSchema },
      },
    },
    (request) => {
      const { room, digest } = callerOf(request);
      return removeEntry(room, digest, { ...request.params, ...request.query });
    },
  );
}
