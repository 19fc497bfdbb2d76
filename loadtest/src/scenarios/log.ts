import { granted } from "@affray/shared/refusal";
import { nanoid } from "nanoid";
import { setUpDuel, shot } from "../bots/duel.ts";
import { Guest, Party, type TestRoom } from "../bots/party.ts";
import { makeMany } from "../load/waiting.ts";
import type { Report } from "../reports/report.ts";
import { newDataFolder } from "../servers/disk.ts";
import { type ProbedServer, withServer } from "../servers/probed-server.ts";
import { cpuPerCommand, type Pair, reportContrasts, sizes } from "./contrast.ts";

const counts = { small: 1_000, large: 100_000 };
/** Even, so that each room is opened first as often as the other. */
const restarts = 10;
/** Opening replays the entries since the last snapshot, so each sample is taken at another distance from it. */
const entriesBetweenRestarts = 17;

interface Rooms extends Pair<TestRoom> {
  /** Opened first after a restart, so that neither of the others pays for loading and compiling the code. */
  warmUps: TestRoom[];
}

export async function compareLogs(): Promise<Report> {
  const data = newDataFolder();
  const rooms = await withServer("affray", writeLogs, data);
  const openingMs: Pair<number[]> = { small: [], large: [] };
  const heapKb: Pair<number[]> = { small: [], large: [] };

  async function reopen(server: ProbedServer, order: readonly (keyof Pair<TestRoom>)[]): Promise<void> {
    for (const testRoom of rooms.warmUps) await open(server, testRoom);
    for (const size of order) {
      const { ms, kb } = await open(server, rooms[size]);
      openingMs[size].push(ms);
      heapKb[size].push(kb);
    }
    for (const size of order) await lengthen(server, rooms[size], entriesBetweenRestarts);
  }
  for (let restart = 0; restart < restarts; restart++) {
    await withServer("affray", (server) => reopen(server, restart % 2 ? sizes : sizes.toReversed()), data);
  }

  // Last, since the commands measured add several thousand entries to both logs.
  const commands = await withServer("affray", (server) => costOfShots(server, rooms), data);
  return reportContrasts("log entries", counts, [
    { name: "a command", ...commands, most: 1.2 },
    { name: "opening the room", unit: "ms", ...openingMs, most: 2 },
    { name: "its memory", unit: "KB of heap", ...heapKb, most: 2 },
  ]);
}

async function writeLogs(server: ProbedServer): Promise<Rooms> {
  async function logged(entries: number): Promise<TestRoom> {
    const testRoom = await setUpDuel(server.origin);
    await lengthen(server, testRoom, entries);
    return testRoom;
  }
  console.error(`Playing ${counts.large.toLocaleString("en")} attacks...`);
  const warmUps = await makeMany(5, () => logged(300));
  return { warmUps, small: await logged(counts.small), large: await logged(counts.large) };
}

async function lengthen({ origin }: ProbedServer, testRoom: TestRoom, entries: number): Promise<void> {
  const { socket } = await Guest.join(testRoom.movedTo(origin).gm);
  await makeMany(entries, async () => void granted(await socket.command({ ...shot, key: nanoid() })));
  socket.close();
}

async function open(server: ProbedServer, testRoom: TestRoom): Promise<{ ms: number; kb: number }> {
  const before = await server.ask({ ask: "collectGarbage" });
  const start = performance.now();
  granted(await testRoom.movedTo(server.origin).gm.state());
  const ms = performance.now() - start;
  const after = await server.ask({ ask: "collectGarbage" });
  return { ms, kb: (after.heapBytes - before.heapBytes) / 1_024 };
}

async function costOfShots(server: ProbedServer, rooms: Rooms): ReturnType<typeof cpuPerCommand> {
  const small = await Party.join(rooms.small.movedTo(server.origin));
  const large = await Party.join(rooms.large.movedTo(server.origin));
  const costs = await cpuPerCommand(server, { small: () => small.send(shot), large: () => large.send(shot) });
  await Promise.all([small.verify(), large.verify()]);
  return costs;
}
