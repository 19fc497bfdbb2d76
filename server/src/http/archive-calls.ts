import { limits } from "@affray/shared/limits";
import { createdRoomSchema, tooLargeImport } from "@affray/shared/protocol/calls";
import { isRefusal, refuse } from "@affray/shared/refusal";
import type { FastifyError, FastifyReply, FastifyRequest } from "fastify";
import { Importer } from "../archive/importer.ts";
import { exportOf } from "../archive/writer.ts";
import { unauthorized } from "../rooms/refusals.ts";
import { withLinks } from "./addresses.ts";
import type { Api, Services } from "./api.ts";
import { creationGate, gate, roomParamsSchema as params, visitOf } from "./gate.ts";
import { HeldUploads } from "./held-uploads.ts";

const fileType = "application/gzip";
const mostUploads = 3;

const busy = refuse("unavailable", "The server is busy with other imports. Try again in a minute.");
const notAFile = refuse("invalid", `Send the exported file as the body, with "Content-Type: ${fileType}".`);

/** Taking a table to another server. It is a plugin, so that its body parser stays its own. */
export async function addArchiveCalls(api: Api, services: Services): Promise<void> {
  const importer = new Importer(services.directory);
  const uploads = new HeldUploads<"import">();

  async function admitOrRefuse(request: FastifyRequest, reply: FastifyReply): Promise<void> {
    if (uploads.claims.length >= mostUploads) return reply.send(busy);
    uploads.admit(request, reply, "import");
  }

  api.removeAllContentTypeParsers();
  api.addContentTypeParser([fileType, "application/octet-stream"], { parseAs: "buffer" }, (_request, file, done) =>
    done(null, file),
  );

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
      const { room } = visitOf(request);
      const stored = await room.journal.store.readRoom(room.id);
      if (!stored) return unauthorized;
      reply.type(fileType).header("content-disposition", `attachment; filename="table-${room.id}.affray"`);
      return reply.send(exportOf(room, stored.founding));
    },
  );

  api.post(
    "/api/imports",
    {
      onRequest: [creationGate(services), admitOrRefuse],
      bodyLimit: limits.importBytes,
      errorHandler(error: FastifyError, _request, reply) {
        if (error.statusCode !== 413 && error.statusCode !== 415) throw error;
        reply.send(error.statusCode === 413 ? tooLargeImport : notAFile);
      },
      schema: {
        summary: "Make a table from an exported file",
        description: "It gets a new id and new links. Its seats have no token until the GM replaces their links.",
        consumes: [fileType],
        response: { 201: createdRoomSchema },
      },
    },
    async (request, reply) => {
      const room = (await uploads.read(request, (file) => importer.import(file))) ?? notAFile;
      if (isRefusal(room)) return room;
      reply.code(201);
      return withLinks(services.config, request, room);
    },
  );
}
