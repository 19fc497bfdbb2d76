import { setTimeout as sleep } from "node:timers/promises";
import type { ServerProcess } from "@affray/server/testing/servers";
import type { ChaosCluster } from "./cluster.ts";
import type { Draw } from "./draw.ts";
import type { LinkFault, Relay } from "./relay.ts";

interface FaultSite {
  cluster: ChaosCluster;
  draw: Draw;
  /** A server that owns a room, and its link to Redis. */
  server: ServerProcess;
  link: Relay;
  /** Settles once every bot on a socket has had an answer to a command sent from now on. */
  playResumes(): Promise<void>;
}

/** Every append holds this. */
const anAppend = '"entry":';
/** From a blink to longer than a lease, and longer than a server waits for Redis. */
const outageMs = (draw: Draw): number => draw.number(100, 6_000);

async function stopCleanly(server: ServerProcess): Promise<void> {
  const [code, signal] = await server.stop("SIGTERM");
  if (code !== 0) throw new Error(`SIGTERM ended a server with ${code ?? signal}:\n${server.output.slice(-2_000)}`);
}

async function whileFrozen({ child }: Pick<ServerProcess, "child">, meanwhile: () => Promise<unknown>): Promise<void> {
  child.kill("SIGSTOP");
  await meanwhile().finally(() => child.kill("SIGCONT"));
}

async function whileFull({ redis }: ChaosCluster, meanwhile: () => Promise<unknown>): Promise<void> {
  await redis.call("CONFIG", "SET", "maxmemory", "1");
  await meanwhile();
  await redis.call("CONFIG", "SET", "maxmemory", "0");
}

async function cutSeveral(relay: Relay, fault: LinkFault, awaits?: string): Promise<void> {
  for (let count = 0; count < 3; count++) await relay.ambush(fault, awaits);
}

/** Each does its harm and then repairs it. A lost server stays lost until play has resumed without it. */
export const faults = {
  async "kill-server"({ server, playResumes }) {
    await server.stop("SIGKILL");
    await playResumes();
    await server.launch();
  },
  "freeze-server": ({ server, playResumes }) => whileFrozen(server, playResumes),
  async "stop-server"({ server, playResumes }) {
    await stopCleanly(server);
    await playResumes();
    await server.launch();
  },
  /** It wakes just before or just after its lease runs out. */
  "pause-server": ({ server, draw }) => whileFrozen(server, () => sleep(draw.number(2_000, 3_400))),
  /** The server's last writes reach Redis after another has taken its rooms. */
  async "stall-redis-link"({ link, playResumes }) {
    await link.ambush("stalled", anAppend);
    await playResumes().finally(() => link.flow());
  },
  "cut-append": ({ link }) => cutSeveral(link, "cut-short", anAppend),
  "lose-append-answer": ({ link }) => cutSeveral(link, "unanswered", anAppend),
  async "cut-sockets"({ cluster: { front } }) {
    await cutSeveral(front, "cut-short");
    await cutSeveral(front, "unanswered");
    front.cutAll();
  },
  async "kill-redis"({ cluster: { redis }, draw }) {
    await redis.stop("SIGKILL");
    await sleep(outageMs(draw) / 2);
    await redis.launch();
  },
  "freeze-redis": ({ cluster, draw }) => whileFrozen(cluster.redis, () => sleep(outageMs(draw))),
  "fill-redis": ({ cluster, server, draw }) =>
    whileFull(cluster, () =>
      draw.chance(50) ? sleep(outageMs(draw) / 2) : stopCleanly(server).then(() => server.launch()),
    ),
  async "stop-server-without-redis"({ cluster: { redis }, server, draw }) {
    if (draw.chance(50)) await whileFrozen(redis, () => stopCleanly(server));
    else {
      await redis.stop("SIGKILL");
      await stopCleanly(server);
      await redis.launch();
    }
    await server.launch();
  },
} satisfies Record<string, (site: FaultSite) => Promise<void>>;

export type Fault = keyof typeof faults;

function isFault(name: string): name is Fault {
  return Object.hasOwn(faults, name);
}

export const everyFault: readonly Fault[] = Object.keys(faults).filter(isFault);
