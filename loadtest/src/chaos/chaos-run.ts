import { setTimeout as sleep } from "node:timers/promises";
import { connectToRedis } from "@affray/server/store/redis-connection";
import { redisStore } from "@affray/server/store/redis-store";
import { isRefusal } from "@affray/shared/refusal";
import { rulesets } from "@affray/shared/rulesets/index";
import { cycled } from "../load/chance.ts";
import { until } from "../load/waiting.ts";
import { auditClient, auditJournal, type History, lastSeqFor, readHistory } from "./audit.ts";
import { type Bot, type BotRoom, seatBots } from "./bots.ts";
import { countCloudStrikes } from "./cloud-strikes.ts";
import { type ChaosCluster, startChaosCluster } from "./cluster.ts";
import { addCoverage, auditCoverage, type Coverage } from "./coverage.ts";
import { Draw } from "./draw.ts";
import { everyFault, type Fault, faults } from "./faults.ts";

export interface Plan {
  seed: number;
  rooms: number;
  faults: number;
  /** They are dealt like a deck, so each comes up once before any comes up twice. */
  kinds?: readonly Fault[];
  isFenced?: boolean;
  onFault?(outage: Outage, count: number): void;
}

export interface Outage {
  fault: Fault;
  /** The longest that any bot on a socket waited for the answer to one command. */
  longestWaitMs: number;
}

export interface Verdict extends Coverage {
  outages: Outage[];
  acknowledged: number;
  refused: number;
  /** By game. */
  cloudStrikes: Record<string, number>;
  /** Empty if every check held. */
  findings: string[];
}

const hangMs = 60_000;

/** Plays while the faults strike one after another, and then checks the store against what the bots were told. */
export async function runChaos(plan: Plan): Promise<Verdict> {
  const draw = new Draw(plan.seed);
  const cluster = await startChaosCluster(plan.isFenced ?? true);
  const rooms: BotRoom[] = [];
  const verdict: Verdict = {
    outages: [],
    acknowledged: 0,
    refused: 0,
    promptsAnswered: 0,
    stepsUnderSight: 0,
    cloudStrikes: {},
    findings: [],
  };
  try {
    for (let index = 0; index < plan.rooms; index++)
      rooms.push(await seatBots(cluster.origin, cycled(rulesets, index).id, index % 3 < 2 ? "party" : "all"));
    const bots = rooms.flatMap((room) => room.bots);
    for (const bot of bots) void bot.play(draw.fork());

    const kinds = plan.kinds ?? everyFault;
    const decks = Array.from({ length: Math.ceil(plan.faults / kinds.length) }, () => draw.shuffled(kinds));
    for (const fault of decks.flat().slice(0, plan.faults)) {
      const outage = await strike(fault, cluster, rooms, draw.fork()).catch((error: Error) => error);
      if (outage instanceof Error) {
        verdict.findings.push(`${fault}: ${outage.message}`);
        break;
      }
      verdict.outages.push(outage);
      plan.onFault?.(outage, verdict.outages.length);
    }

    for (const bot of bots) bot.stop();
    await until(() => bots.every(({ hasStopped }) => hasStopped), "A command was never answered.").catch(
      (error: Error) => verdict.findings.push(error.message),
    );
    await audit(cluster, rooms, verdict).catch((error: Error) =>
      verdict.findings.push(`The audit failed: ${error.message}`),
    );
    return verdict;
  } finally {
    for (const bot of rooms.flatMap((room) => room.bots)) {
      bot.stop();
      bot.table.close();
    }
    await cluster.stop();
  }
}

async function strike(fault: Fault, cluster: ChaosCluster, rooms: readonly BotRoom[], draw: Draw): Promise<Outage> {
  const bots = rooms.flatMap((room) => room.bots).filter(({ habit }) => habit === "socket");
  async function playResumes(): Promise<void> {
    const now = performance.now();
    await until(() => bots.every(({ answeredUpTo }) => answeredUpTo > now), "Play did not resume.");
  }
  await sleep(draw.number(100, 600));
  const [owner] = await cluster.ownerOf(draw.pick(rooms));
  const server = owner ?? draw.pick(cluster.servers);
  const link = draw.pick(cluster.links.filter((_, index) => cluster.servers[index] === server));

  for (const bot of bots) bot.longestWaitMs = 0;
  const overdue = sleep(hangMs, undefined, { ref: false }).then(() => Promise.reject(new Error("It hung.")));
  await Promise.race([faults[fault]({ cluster, draw, server, link, playResumes }), overdue]);
  await playResumes();
  const crashed = cluster.servers.find(({ isRunning }) => !isRunning);
  if (crashed) throw new Error(`A server ended by itself:\n${crashed.output.slice(-2_000)}`);
  return { fault, longestWaitMs: Math.max(...bots.map(({ longestWaitMs }) => longestWaitMs)) };
}

async function audit(cluster: ChaosCluster, rooms: readonly BotRoom[], verdict: Verdict): Promise<void> {
  // What counts is what is on Redis's disk.
  await cluster.redis.restart("SIGKILL");
  const store = redisStore(await connectToRedis(cluster.redis.url), { room: 0, total: 0 });
  try {
    // One at a time: checking a long journal holds the event loop for longer than a read of another may wait.
    for (const room of rooms) await auditRoom(room, await readHistory(store, room.id), verdict);
    verdict.findings.push(...auditCoverage(verdict));
  } finally {
    await store.close();
  }
}

async function auditRoom({ id, bots }: BotRoom, history: History, verdict: Verdict): Promise<void> {
  const game = history.ruleset.id;
  const findings = auditJournal(history, bots);
  // A broken journal cannot be replayed.
  if (findings.length === 0) {
    const hasCaughtUp = (bot: Bot): boolean =>
      bot.table.view.seq === lastSeqFor(history, bot) && bot.heard.at(-1)?.seq === bot.table.view.seq;
    await until(() => bots.every(hasCaughtUp), "A client never caught up.").catch((error: Error) =>
      findings.push(error.message),
    );
    findings.push(...bots.flatMap((bot) => auditClient(history, bot)));
    const { count, repeats } = countCloudStrikes(history.opening, history.entries);
    verdict.cloudStrikes[game] = (verdict.cloudStrikes[game] ?? 0) + count;
    findings.push(...repeats);
    addCoverage(verdict, history);
  }
  verdict.findings.push(...findings.map((finding) => `Room ${id} (${game}): ${finding}`));
  for (const answer of bots.flatMap(({ answers }) => [...answers.values()]))
    verdict[isRefusal(answer) ? "refused" : "acknowledged"]++;
}
