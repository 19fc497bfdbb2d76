import { createRequire } from "node:module";
import { fileURLToPath, pathToFileURL } from "node:url";
import { startCluster, type TestCluster } from "@affray/server/testing/cluster";
import { freePort } from "@affray/server/testing/ports";
import { behindProxy, ProxyProcess } from "@affray/server/testing/proxy";
import { Relay } from "./relay.ts";

/** The cluster of docker-compose.yml as processes on loopback, with a relay wherever there would be a network. */
export interface ChaosCluster extends TestCluster {
  /** Where the bots come in. */
  origin: string;
  /** Between the bots and the proxy. */
  front: Relay;
  /** Between each server and Redis. */
  links: Relay[];
}

const unfencedServer = fileURLToPath(new URL("unfenced-server.ts", import.meta.url));
const typeScriptLoader = `--import ${pathToFileURL(createRequire(import.meta.url).resolve("tsx"))}`;

export async function startChaosCluster(isFenced: boolean): Promise<ChaosCluster> {
  const proxyPort = await freePort();
  const front = await Relay.start(proxyPort);
  const origin = `http://127.0.0.1:${front.port}`;
  const links: Relay[] = [];
  const cluster = await startCluster(
    2,
    async (index, redis) => {
      const link = await Relay.start(Number(redis.settings.port));
      links[index] = link;
      return {
        ...behindProxy(origin, index),
        REDIS_URL: `redis://127.0.0.1:${link.port}`,
        NODE_OPTIONS: isFenced ? undefined : typeScriptLoader,
      };
    },
    isFenced ? undefined : unfencedServer,
  );
  const proxy = await ProxyProcess.start(proxyPort, cluster.servers);
  function stop(): Promise<unknown> {
    for (const relay of [front, ...links]) relay.close();
    return Promise.all([cluster.stop(), proxy.stop()]);
  }
  return { ...cluster, origin, front, links, stop };
}
