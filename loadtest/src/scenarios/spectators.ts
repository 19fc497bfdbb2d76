import { fork } from "node:child_process";
import { openEmptyRoom } from "../baselines/empty-room-clients.ts";
import { Fight } from "../bots/fight.ts";
import { offer } from "../load/open-loop.ts";
import type { Table } from "../load/table.ts";
import { formatFigure, type Report } from "../reports/report.ts";
import { type Costs, measure } from "../servers/measurement-window.ts";
import { type ProbedServer, replyOf, stopProcess, withServer } from "../servers/probed-server.ts";
import type { Admission } from "./spectator-crowd.ts";

const count = 1_000;
const warmUp = { rate: 400, seconds: 6 };
/** Twice the pace of a room in the comparison of servers, for enough samples to have a p99. */
const load = { rate: 10, seconds: 60 };
const settling = { ...load, seconds: 2 };

export async function addSpectators(): Promise<Report> {
  const { alone, watched } = await withServer("affray", async (server) => {
    const fight = await Fight.open(server.origin, 0);
    const { id: room, tokens } = fight.testRoom.room;
    await offer([fight], warmUp);
    console.error("Affray, with no spectators...");
    const { costs } = await measure(server, [fight], load);
    console.error("Affray, with spectators...");
    return { alone: costs, watched: await measureWatched(server, fight, { room, token: tokens.spectator }) };
  });
  const emptyRoom = await withServer("emptyRoom", async (server) => {
    const table = await openEmptyRoom(server.origin);
    await offer([table], warmUp);
    console.error("The empty room, with spectators...");
    return measureWatched(server, table, { room: table.id });
  });

  const row = (label: string, { cpuMicros, p50Ms, p99Ms, bytesOut }: Costs): string[] => [
    label,
    ...[cpuMicros, p50Ms, p99Ms, bytesOut].map(formatFigure),
  ];
  return {
    title: `${formatFigure(count)} spectators in one room, at ${load.rate} intents a second`,
    rows: [
      ["", "CPU per intent, µs", "players' p50, ms", "players' p99, ms", "bytes out per intent"],
      row("Affray, with none", alone),
      row("Affray", watched),
      row("the empty room", emptyRoom),
    ],
    notes: [],
    targets: [
      { name: "players' p99, x that with none", value: watched.p99Ms / alone.p99Ms, most: 2 },
      { name: "CPU, x the empty room", value: watched.cpuMicros / emptyRoom.cpuMicros, most: 1.5 },
    ],
    figures: { alone, watched, emptyRoom },
  };
}

async function measureWatched(
  server: ProbedServer,
  table: Table,
  door: Pick<Admission, "room" | "token">,
): Promise<Costs> {
  const crowdProcess = fork(new URL("spectator-crowd.ts", import.meta.url));
  try {
    crowdProcess.send({ ...door, origin: server.origin, count } satisfies Admission);
    await replyOf(crowdProcess);
    const settled = await offer([table], settling);
    const { costs, tally } = await measure(server, [table], load);
    crowdProcess.send(settled.done + tally.done);
    await replyOf(crowdProcess);
    await table.verify();
    return costs;
  } finally {
    table.leave();
    await stopProcess(crowdProcess);
  }
}
