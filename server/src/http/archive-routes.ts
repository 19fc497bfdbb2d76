import { limits } from "@affray/shared/limits";
import { createdRoomSchema } from "@affray/shared/protocol/calls";
import { refuse } from "@affray/shared/refusal";
import type { FastifyError } from "fastify";
import { tooLargeFile } from "../files/archive/container.ts";
import { importFile, mostImportBytes } from "../files/archive/importer.ts";
import { exportOf } from "../files/archive/writer.ts";
import { withLinks } from "./addresses.ts";
import type { Api, Services } from "./api.ts";
import { callerOf, creationGate, gate, roomParamsSchema as params } from "./gate.ts";

const fileType = "application/gzip";
/** The kind of a file is read from its bytes, whichever of these it comes as. */
const importTypes = [fileType, "application/json", "application/octet-stream"];

const busy = refuse("unavailable", "The server is busy with other imports. Try again in a minute.");
const notAFile = refuse(
  "invalid",
  `Send the file as the body, with "Content-Type: ${fileType}" for an export or "application/json" for a rules file.`,
);

/** Taking a table to another server, and starting one from a rules file. It is a plugin, so that its body parser stays its own. */
export async function addArchiveRoutes(api: Api, services: Services): Promise<void> {
  const { config, games, store, directory, rateLimits } = services;
  const destination = { store, caps: config.storageCaps, games, logger: api.log };
  const mostBytes = mostImportBytes(config.storageCaps);
  let importing = 0;

  api.removeAllContentTypeParsers();
  // The body is left unread, for the import to take as it goes.
  api.addContentTypeParser(importTypes, (_request, _body, done) => done(null));

  api.get(
    "/api/rooms/:id/export",
    {
      onRequest: gate(services, ["gm"], { metered: true }),
      schema: {
        summary: "Export a table as one file",
        description: "GM only. The file holds the whole log, the GM's secrets and the images, and no token.",
        produces: [fileType],
        params,
      },
    },
    async (request, reply) => {
      const { room, member } = callerOf(request);
      const file = await exportOf(room, {
        inTurn: (read) => rateLimits.inTurn(room, member, read),
        isAbandoned: () => reply.raw.destroyed,
      });
      reply.type(fileType).header("content-disposition", `attachment; filename="table-${room.id}.affray"`);
      return reply.send(file);
    },
  );

  api.post(
    "/api/imports",
    {
      onRequest: creationGate(services),
      errorHandler(error: FastifyError, _request, reply) {
        if (error.statusCode !== 415) throw error;
        reply.send(notAFile);
      },
      schema: {
        summary: "Make a table from an export or a rules file",
        description:
          "It gets a new id and new links. An export's seats have no token until the GM replaces their links.",
        consumes: [fileType, "application/octet-stream"],
        response: { 201: createdRoomSchema },
      },
    },
    async (request, reply) => {
      if (Number(request.headers["content-length"]) > mostBytes) return tooLargeFile(mostBytes);
      if (importing >= limits.importsAtOnce) return busy;
      importing++;
      const room = await importFile(request.raw, destination).finally(() => {
        importing--;
        // A refused file's draft counts towards the caps until it is erased.
        void directory.erase();
      });
      reply.code(201);
      return withLinks(services, request, room);
    },
  );
}
