import { limits } from "@affray/shared/limits";
import { additionQuerySchema, additionSchema } from "@affray/shared/protocol/library";
import { mapTilesType } from "@affray/shared/protocol/map-tiles";
import {
  importAnswerSchema,
  importQuerySchema,
  mapQuerySchema,
  pictureAnswerSchema,
  tooLargeUpload,
  type UploadKind,
  uploadLimits,
} from "@affray/shared/protocol/uploads";
import { isRefusal, type Refusal, refuse } from "@affray/shared/refusal";
import { tableOf } from "@affray/shared/state/state";
import type { FastifyError, FastifyReply, FastifyRequest } from "fastify";
import { z } from "zod";
import { ImageCache, lastUploadsAt } from "../files/images/image-cache.ts";
import { formatMapTiles } from "../files/images/tiling.ts";
import type { Destination } from "../files/imports/foundry/foundry-file.ts";
import { importMap, importRoster } from "../files/imports/importing.ts";
import { WorkerPool } from "../files/imports/worker-pool.ts";
import { addFile } from "../rooms/library.ts";
import type { LiveRoom } from "../rooms/live-room.ts";
import type { Api, Services } from "./api.ts";
import { callerOf, gate, members, roomParamsSchema as params } from "./gate.ts";
import { HeldUploads } from "./held-uploads.ts";

const fileType = "application/octet-stream";
/** The most that all uploads together may hold in memory. */
const bytesAtOnce = 8 * limits.mapBytes;

const noFile = refuse("invalid", "That file is empty.");

function destinationOf({ ruleset: { id, name }, checkpoint }: LiveRoom): Destination {
  return { id, name, settings: tableOf(checkpoint.state).settings };
}

/** Maps, rosters, libraries and pictures coming in, and images going out. A plugin, to keep its own body parser. */
export async function addUploadRoutes(api: Api, services: Services): Promise<void> {
  const workerPool = new WorkerPool(1);
  const imageCache = new ImageCache();
  const uploads = new HeldUploads<{ party: string; bytes: number }>();
  api.addHook("onClose", () => Promise.all([workerPool.close(), imageCache.close()]));
  api.addContentTypeParser(fileType, { parseAs: "buffer" }, (_request, file, done) => done(null, file));

  function admit(kind: UploadKind, request: FastifyRequest, reply: FastifyReply): Refusal | undefined {
    const { room, member } = callerOf(request);
    if (member.role === "player" && !tableOf(room.checkpoint.state).settings.playersEdit)
      return refuse("forbidden", "Only the GM can upload pictures at this table.");
    const claim = {
      // The players have their own count, so that they cannot keep the GM waiting.
      party: `${room.id} ${member.role}`,
      bytes: Number(request.headers["content-length"] ?? uploadLimits[kind]),
    };
    const others = uploads.claims;
    if (claim.bytes > uploadLimits[kind]) return tooLargeUpload(kind);
    if (others.filter(({ party }) => party === claim.party).length >= limits.uploadsAtOnce) {
      return refuse("rate-limited", `A table may upload at most ${limits.uploadsAtOnce} files at once.`);
    }
    if (others.reduce((sum, { bytes }) => sum + bytes, claim.bytes) > bytesAtOnce) {
      return refuse("rate-limited", "The server is busy with other uploads. Try again in a minute.");
    }
    uploads.admit(request, reply, claim);
    // curl calls any file a form, and a browser goes by its name. What it is, is read from its bytes.
    request.headers["content-type"] = fileType;
  }

  function uploadOf(kind: UploadKind) {
    async function admitOrRefuse(request: FastifyRequest, reply: FastifyReply): Promise<void> {
      const refusal = admit(kind, request, reply);
      if (refusal) await reply.send(refusal);
    }
    return {
      onRequest: [gate(services, kind === "picture" ? ["gm", "player"] : ["gm"], { metered: true }), admitOrRefuse],
      bodyLimit: uploadLimits[kind],
      errorHandler(error: FastifyError, _request: FastifyRequest, reply: FastifyReply): void {
        if (error.statusCode !== 413) throw error;
        reply.send(tooLargeUpload(kind));
      },
    };
  }

  async function readFile<File>(request: FastifyRequest, read: (bytes: Uint8Array) => Promise<File>) {
    return (await uploads.read(request, read)) ?? noFile;
  }

  api.post(
    "/api/rooms/:id/map",
    {
      ...uploadOf("map"),
      schema: {
        summary: "Import a map",
        description: "GM only. A PNG, JPEG or WebP image, or a Universal VTT file, as one undoable entry.",
        consumes: [fileType],
        params,
        querystring: mapQuerySchema,
        response: { 200: importAnswerSchema },
      },
    },
    async (request) => {
      const { objects = false, ...query } = request.query;
      const file = await readFile(request, (bytes) => workerPool.run("readMapFile", bytes, objects));
      return isRefusal(file) ? file : importMap({ ...callerOf(request), ...query }, file);
    },
  );

  api.post(
    "/api/rooms/:id/roster",
    {
      ...uploadOf("roster"),
      schema: {
        summary: "Import a roster",
        description:
          "GM only. A spreadsheet saved as CSV, a library file, or one or a list of creatures from Foundry's pf2e system, as one undoable entry.",
        consumes: [fileType],
        params,
        querystring: importQuerySchema,
        response: { 200: importAnswerSchema },
      },
    },
    async (request) => {
      const caller = callerOf(request);
      const file = await readFile(request, (bytes) =>
        workerPool.run("readRosterFile", bytes, destinationOf(caller.room)),
      );
      return isRefusal(file) ? file : importRoster({ ...caller, ...request.query }, file);
    },
  );

  api.post(
    "/api/rooms/:id/library",
    {
      ...uploadOf("library"),
      schema: {
        tags: ["Library"],
        summary: "Add to the library",
        description:
          "GM only. A library file, whose pictures are data URLs or ids of the table's images; or one or a list of creatures from Foundry's pf2e system.",
        consumes: [fileType],
        params,
        querystring: additionQuerySchema,
        response: { 200: additionSchema },
      },
    },
    async (request) => {
      const { room, digest } = callerOf(request);
      const file = await readFile(request, (bytes) => workerPool.run("readLibraryFile", bytes, destinationOf(room)));
      return isRefusal(file) ? file : addFile(room, digest, file, request.query.namesakes);
    },
  );

  api.post(
    "/api/rooms/:id/pictures",
    {
      ...uploadOf("picture"),
      schema: {
        summary: "Upload a token picture",
        description: "A PNG, JPEG or WebP image, which is cropped to a square. Players need the `playersEdit` setting.",
        consumes: [fileType],
        params,
        response: { 200: pictureAnswerSchema },
      },
    },
    async (request) => {
      const { room, member, digest } = callerOf(request);
      const picture = await readFile(request, (bytes) => workerPool.run("storablePicture", bytes, limits.imagePixels));
      if (isRefusal(picture)) return picture;
      const { id, bytes } = picture;
      const save = async () => (await room.saveImage(digest, { id, bytes })) ?? { id };
      if (member.role !== "player") return save();
      lastUploadsAt(room).set(member.seat, id);
      return services.rateLimits.upload(room, member.seat, save, bytes.length);
    },
  );

  api.post(
    "/api/rooms/:id/handouts",
    {
      ...uploadOf("handout"),
      schema: {
        summary: "Upload a picture to show",
        description: "GM only. A PNG, JPEG or WebP image, for the `show` command.",
        consumes: [fileType],
        params,
        response: { 200: pictureAnswerSchema },
      },
    },
    async (request) => {
      const { room, digest } = callerOf(request);
      const image = await readFile(request, (bytes) => workerPool.run("storableHandout", bytes));
      return isRefusal(image) ? image : ((await room.saveImage(digest, image)) ?? { id: image.id });
    },
  );

  api.get(
    "/api/rooms/:id/images/:image",
    {
      onRequest: gate(services, members),
      schema: {
        summary: "Fetch a map or a token picture",
        description:
          "A player or spectator gets only what is in its view, and a map comes with its fogged and unexplored parts blank.",
        produces: ["image/jpeg", "image/webp"],
        params: params.extend({ image: z.string() }),
      },
    },
    async (request, reply) => {
      const { room, member } = callerOf(request);
      const copy = await imageCache.copyFor(room, member, request.params.image);
      return isRefusal(copy) ? copy : reply.type(copy.type).send(copy.bytes);
    },
  );

  api.get(
    "/api/rooms/:id/images/:image/tiles",
    {
      onRequest: gate(services, members),
      schema: {
        summary: "Fetch what has changed in a map",
        description:
          "Four bytes, big-endian, give the length of a JSON header: `{width, height, tiles: [{x, y, width, height, image?}], cursor, more}`. The tiles' JPEGs follow it, each `image` bytes long. A tile with no `image` is gone.",
        produces: [mapTilesType],
        params: params.extend({ image: z.string() }),
        querystring: z.object({
          since: z.string().max(limits.tileCursorLength).default("").describe("The last answer's `cursor`"),
        }),
      },
    },
    async (request, reply) => {
      const { room, member } = callerOf(request);
      const tiles = await imageCache.tilesFor(room, member, request.params.image, request.query.since);
      return isRefusal(tiles) ? tiles : reply.type(mapTilesType).send(formatMapTiles(tiles));
    },
  );
}
