import { execFile } from "node:child_process";
import { createWriteStream, openAsBlob, statSync } from "node:fs";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual, promisify } from "node:util";
import { importTable, RoomApi } from "@affray/client/connection/http-api";
import { RoomFiles } from "@affray/client/connection/room-files";
import { RoomStorage } from "@affray/client/connection/room-storage";
import { headersFor } from "@affray/client/connection/transfer";
import { RedisProcess } from "@affray/server/testing/redis";
import { ServerProcess, scratchFolder } from "@affray/server/testing/servers";
import { limits } from "@affray/shared/limits";
import { granted, isRefusal } from "@affray/shared/refusal";
import sharp from "sharp";
import { setUpDuel, shot } from "../bots/duel.ts";
import type { TestRoom } from "../bots/party.ts";
import { formatFigure, type Report } from "../reports/report.ts";

export interface StoragePlan {
  store: "SQLite" | "Redis";
  capMb: number;
  scenes: number;
  mapMb: number;
}

export const fullTables = { capMb: 1_000, scenes: limits.scenes, mapMb: 4 };

const mostMemoryMb = 512;
const sampleMs = 100;

interface Figures {
  table: string;
  step: string;
  seconds: number;
  /** Of the server and its child processes together. */
  peakMb: number;
  /** Of a command at another table. */
  longestWaitMs: number;
}

/** Fills a table with maps and another with its log, and exports, imports and deletes each beside a table at play. */
export async function moveFullTables(plan: StoragePlan): Promise<Report & { figures: Figures[] }> {
  const redis = plan.store === "Redis" ? await RedisProcess.start() : undefined;
  const server = await ServerProcess.start({ env: { REDIS_URL: redis?.url, AFFRAY_ROOM_STORAGE_MB: `${plan.capMb}` } });
  const figures: Figures[] = [];
  const notes: string[] = [];
  try {
    const neighbour = await setUpDuel(server.url);
    for (const [table, fill] of Object.entries({ maps: fillWithMaps, log: fillWithLog })) {
      const testRoom = await setUpDuel(server.url);
      await fill(testRoom, plan);
      // Filling it is not what is measured.
      await server.restart("SIGTERM");
      async function measured<T>(step: string, work: () => Promise<T>): Promise<T> {
        const { result, ...cost } = await costOf(work, server, neighbour);
        figures.push({ table, step, ...cost });
        return result;
      }
      const file = await measured("export", () => download(testRoom.gm));
      const { id, tokens } = granted(
        await measured("import", async () => importTable(server.url, await openAsBlob(file))),
      );
      const copy = new RoomApi({ origin: server.url, room: id, token: tokens.gm });
      const [here, there] = await Promise.all([testRoom.gm, copy].map(summaryOf));
      if (!here || !isDeepStrictEqual(here, there)) throw new Error(`The imported table of ${table} differs.`);
      granted(await measured("delete", () => copy.deleteRoom()));
      const [usedMb, fileMb] = [here.used, statSync(file).size].map((bytes) => formatFigure(bytes / 2 ** 20));
      notes.push(`${table}: ${usedMb} MB in ${formatFigure(here.view.seq)} entries; its file is ${fileMb} MB.`);
    }
  } finally {
    await Promise.all([server.stop(), redis?.stop()]);
  }
  return {
    title: `Full tables on ${plan.store}`,
    rows: [
      ["table", "step", "seconds", "peak memory, MB", "another table's longest command, ms"],
      ...figures.map(({ table, step, ...cost }) => [table, step, ...Object.values(cost).map(formatFigure)]),
    ],
    notes,
    targets: [{ name: "peak memory, MB", value: Math.max(...figures.map(({ peakMb }) => peakMb)), most: mostMemoryMb }],
    figures,
  };
}

async function fillWithMaps({ gm }: TestRoom, { scenes, mapMb }: StoragePlan): Promise<void> {
  // Noise does not compress, so it takes three bytes a pixel.
  const side = Math.ceil(Math.sqrt((mapMb * 2 ** 20) / 3));
  const noise = { type: "gaussian", mean: 128, sigma: 60 } as const;
  for (let number = 1; number <= scenes; number++) {
    const scene = number === 1 ? "main" : `scene-${number}`;
    if (number > 1) granted(await gm.command({ type: "addScene", id: scene, name: scene }));
    const map = sharp({ create: { width: side, height: side, channels: 3, background: "grey", noise } });
    granted(await new RoomFiles(gm).importMap(new Blob([new Uint8Array(await map.png().toBuffer())]), { scene }));
  }
}

async function fillWithLog({ gm }: TestRoom): Promise<void> {
  const volley = { type: "batch", commands: Array(20).fill(shot) } as const;
  for (;;) {
    const answer = await gm.command(volley);
    if (isRefusal(answer) && answer.error.code === "too-large") return;
    granted(answer);
    // Undoing keeps the dummy standing.
    granted(await gm.command({ type: "undo" }));
  }
}

async function download({ url, token }: RoomApi): Promise<string> {
  const file = join(scratchFolder(), "table.affray");
  const response = await fetch(`${url}/export`, { headers: headersFor(token) });
  if (!response.ok || !response.body) throw new Error(`The export was refused: ${await response.text()}`);
  await pipeline(response.body, createWriteStream(file));
  return file;
}

async function summaryOf(gm: RoomApi) {
  return { view: granted(await gm.state()), used: granted(await new RoomStorage(gm).read()).used };
}

async function costOf<T>(work: () => Promise<T>, server: ServerProcess, neighbour: TestRoom) {
  granted(await neighbour.gm.command(shot));
  let [isOver, peakMb, longestWaitMs] = [false, 0, 0];
  async function keepSampling(sample: () => Promise<void>): Promise<void> {
    do await sample().then(() => sleep(sampleMs));
    while (!isOver);
  }
  async function timed(): Promise<{ result: T; seconds: number }> {
    const start = performance.now();
    const result = await work().finally(() => {
      isOver = true;
    });
    return { result, seconds: (performance.now() - start) / 1_000 };
  }
  const [outcome] = await Promise.all([
    timed(),
    keepSampling(async () => {
      peakMb = Math.max(peakMb, await residentMbOf(server));
    }),
    keepSampling(async () => {
      const start = performance.now();
      granted(await neighbour.gm.command(shot));
      longestWaitMs = Math.max(longestWaitMs, performance.now() - start);
    }),
  ]);
  return { ...outcome, peakMb, longestWaitMs };
}

async function residentMbOf({ child: { pid } }: ServerProcess): Promise<number> {
  const { stdout } = await promisify(execFile)("ps", ["-A", "-o", "pid=,ppid=,rss="]);
  const processes = stdout.split("\n").map((line) => line.trim().split(/\s+/).map(Number));
  return processes.reduce((sum, [id, parent, kb = 0]) => sum + (id === pid || parent === pid ? kb / 1_024 : 0), 0);
}
