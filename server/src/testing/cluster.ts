import { RoomApi } from "@affray/client/connection/http-api";
import type { CreatedRoom } from "@affray/shared/protocol/calls";
import { leasePrefix } from "../cluster/scripts.ts";
import { roomKey } from "../store/redis-keys.ts";
import type { Environment } from "./programs.ts";
import { RedisProcess } from "./redis.ts";
import { ServerProcess } from "./servers.ts";

export interface TestCluster {
  redis: RedisProcess;
  servers: ServerProcess[];
  /** The server that now holds the room's lease, and the others. */
  ownerOf(room: { id: string }): Promise<(ServerProcess | undefined)[]>;
  stop(): Promise<unknown>;
}

/** A Redis and some servers on it. `envFor` adds to each server's environment. */
export async function startCluster(
  count = 2,
  envFor: (index: number, redis: RedisProcess) => Environment | Promise<Environment> = () => ({}),
  command?: string,
): Promise<TestCluster> {
  const redis = await RedisProcess.start();
  const starting = Array.from({ length: count }, async (_, index) =>
    ServerProcess.start({ command, env: { REDIS_URL: redis.url, ...(await envFor(index, redis)) } }),
  );
  const servers = await Promise.all(starting);
  return {
    redis,
    servers,
    async ownerOf(room) {
      const id = await redis.call("HGET", roomKey(room.id), "owner");
      const url = await redis.call("HGET", leasePrefix + id, "url");
      return [servers.find((server) => server.url === url), ...servers.filter((server) => server.url !== url)];
    },
    stop: () => Promise.all([...servers, redis].map((each) => each.stop())),
  };
}

export function apiVia(server: { url: string }, room: CreatedRoom, token = room.tokens.gm): RoomApi {
  return new RoomApi({ origin: server.url, room: room.id, token });
}

export function linkVia(server: { url: string }, link: string): string {
  return link.replace(/^http:\/\/[^/]+/, server.url);
}
