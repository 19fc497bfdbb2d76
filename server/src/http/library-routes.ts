import { Readable } from "node:stream";
import type { Values } from "@affray/shared/forms/fields";
import {
  type Contents,
  libraryFileOf,
  libraryListSchema,
  librarySchema,
  rulesFileOf,
} from "@affray/shared/forms/library";
import { revisionSchema } from "@affray/shared/protocol/library";
import { tableOf } from "@affray/shared/state/state";
import type { FastifyReply, FastifyRequest } from "fastify";
import { z } from "zod";
import { fileTextOf, libraryOf, removeEntry } from "../rooms/library.ts";
import type { Api, Services } from "./api.ts";
import { callerOf, gate, roomParamsSchema as params } from "./gate.ts";
import { answerInTurn } from "./reading.ts";

const fileType = "application/octet-stream";

/** Reading a table's library, saving it alone or with the settings, and removing from it. Adding to it is an upload. */
export function addLibraryRoutes(api: Api, services: Services): void {
  const onRequest = gate(services, ["gm"], { metered: true });
  const tags = ["Library"];

  async function sendFile(
    request: FastifyRequest,
    reply: FastifyReply,
    name: string,
    fileOf: (contents: Partial<Contents>) => Values,
  ): Promise<FastifyReply> {
    const { room, member } = callerOf(request);
    const library = await services.rateLimits.inTurn(room, member, () => libraryOf(room));
    reply.type(fileType).header("content-disposition", `attachment; filename="${name}-${room.id}.json"`);
    return reply.send(Readable.from(fileTextOf(room, library, fileOf), { objectMode: false }));
  }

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
    (request, reply) => {
      const { ruleset } = callerOf(request).room;
      return sendFile(request, reply, "library", (contents) => libraryFileOf(ruleset.id, contents));
    },
  );

  api.get(
    "/api/rooms/:id/rules",
    {
      onRequest,
      schema: {
        summary: "Save a table's rules as one file",
        description:
          "GM only. The file is JSON, and holds the settings and the library with its pictures. Post it to `/api/imports` to start a table from it.",
        produces: [fileType],
        params,
      },
    },
    (request, reply) => {
      const { ruleset, checkpoint } = callerOf(request).room;
      const { settings } = tableOf(checkpoint.state);
      return sendFile(request, reply, "rules", (contents) => rulesFileOf(ruleset.id, settings, contents));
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
