import { createHash } from "node:crypto";
import compress from "@fastify/compress";
import type { Api, Services } from "./api.ts";

/** The operator's game modules, for pages and their workers. It is served from memory, so no path leads to a file. */
export async function addGameRoutes(api: Api, { games }: Pick<Services, "games">): Promise<void> {
  const code = `export default ${games.bundle?.code ?? "null"}`;
  const tag = `"${createHash("sha256").update(code).digest("base64url")}"`;
  await api.register(compress, { encodings: ["gzip"], globalDecompression: false });
  api.get("/games.js", (request, reply) => {
    reply.header("cache-control", "no-cache").header("etag", `W/${tag}`).type("text/javascript; charset=utf-8");
    return request.headers["if-none-match"]?.includes(tag) ? reply.code(304).send() : reply.send(code);
  });
}
