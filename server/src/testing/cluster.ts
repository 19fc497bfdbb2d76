import { RoomApi } from "@affray/client/connection/http-api";
import { RedisProcess } from "./redis.ts";
import { ServerProcess } from "./servers.ts";

/** A Redis and some servers on it. `envFor(index)` adds to each server's environment. */
export async function startCluster(count = 2, envFor = () => ({}), command = undefined) {
  const redis = await RedisProcess.start();
  const starting = Array.from({ length: count }, (_, index) =>
    ServerProcess.start({ command, env: { REDIS_URL: redis.url, ...envFor(index) } }),
  );
  const servers = await Promise.all(starting);
  return {
    redis,
    servers,
    /** The server that now holds the room's lease, and the others. */
    async ownerOf(room) {
      const id = await redis.call("HGET", `affray:room:${room.id}`, "owner");
      const url = await redis.call("HGET", `affray:lease:${id}`, "url");
      return [servers.find((server) => server.url === url), ...servers.filter((server) => server.url !== url)];
    },
    stop: () => Promise.all([...servers, redis].map((each) => each.stop())),
  };
}

export function apiVia(server, room, token = room.tokens.gm) {
  return new RoomApi({ origin: server.url, room: room.id, token });
}

export function linkVia(server, link) {
  return link.replace(/^http:\/\/[^/]+/, server.url);
}
