import { openMatch } from "../baselines/boardgame-clients.ts";
import { openEmptyRoom } from "../baselines/empty-room-clients.ts";
import { Fight } from "../bots/fight.ts";
import { offer } from "../load/open-loop.ts";
import { clientsPerRoom, type Table } from "../load/table.ts";
import { formatMix, type Mix } from "../load/tally.ts";
import { makeMany } from "../load/waiting.ts";
import { formatFigure, formatSpread, type Report, type Target } from "../reports/report.ts";
import { median } from "../reports/statistics.ts";
import { type Costs, measure } from "../servers/measurement-window.ts";
import { type ServerName, withServer } from "../servers/probed-server.ts";

export interface Plan {
  servers: readonly ServerName[];
  runs: number;
  rooms: number;
  rate: number;
  warmUpSeconds: number;
  seconds: number;
  /** Where to write a CPU profile of Affray's main thread. */
  profile?: string | undefined;
}

interface Figures extends Costs {
  heapKbPerRoom: number;
  residentKbPerRoom: number;
}

interface Run extends Figures {
  server: ServerName;
  mix: Mix;
}

export const fullPlan: Plan = {
  servers: ["affray", "emptyRoom", "boardgameIo"],
  runs: 3,
  rooms: 100,
  rate: 500,
  warmUpSeconds: 15,
  seconds: 15,
};
export const quickPlan: Plan = { ...fullPlan, runs: 1, warmUpSeconds: 5, seconds: 4 };

const openers: Record<ServerName, (origin: string, index: number) => Promise<Table>> = {
  affray: Fight.open,
  emptyRoom: openEmptyRoom,
  boardgameIo: openMatch,
};

const labels: [keyof Figures, string][] = [
  ["cpuMicros", "CPU per intent, µs"],
  ["p50Ms", "p50, ms"],
  ["p99Ms", "p99, ms"],
  ["bytesOut", "bytes out per intent"],
  ["heapKbPerRoom", "heap per room, KB"],
  ["residentKbPerRoom", "resident per room, KB"],
  ["serverCorePercent", "server, % of a core"],
  ["generatorCorePercent", "generator, % of a core"],
  ["generatorLagP99Ms", "generator's lag p99, ms"],
];

/** The servers take turns, so that a change in the machine's mood falls on them all. */
export async function compareServers(plan: Plan): Promise<Report> {
  const runs: Run[] = [];
  for (let round = 1; round <= plan.runs; round++) {
    for (const server of plan.servers) {
      const run = await runOnce(server, plan);
      console.error(
        `Run ${round} of ${plan.runs}, ${server}: ${formatFigure(run.cpuMicros)} µs, p99 ${formatFigure(run.p99Ms)} ms`,
      );
      runs.push(run);
    }
  }
  return reportOf(plan, runs);
}

function runOnce(name: ServerName, { rooms, rate, warmUpSeconds, seconds, profile }: Plan): Promise<Run> {
  return withServer(name, async (server) => {
    const empty = await server.ask({ ask: "collectGarbage" });
    const tables = await makeMany(rooms, (index) => openers[name](server.origin, index));
    try {
      await offer(tables, { rate, seconds: warmUpSeconds });
      const file = name === "affray" && profile;
      if (file) await server.ask({ ask: "startProfile" });
      const { costs, tally } = await measure(server, tables, { rate, seconds });
      if (file) await server.ask({ ask: "saveProfile", file });
      const full = await server.ask({ ask: "collectGarbage" });
      if (name !== "emptyRoom") tally.checkMix();
      for (const table of tables) await table.verify();
      return {
        server: name,
        mix: tally.mix,
        ...costs,
        heapKbPerRoom: (full.heapBytes - empty.heapBytes) / 1_024 / rooms,
        residentKbPerRoom: (full.residentBytes - empty.residentBytes) / 1_024 / rooms,
      };
    } finally {
      for (const table of tables) table.leave();
    }
  });
}

function reportOf({ servers, rooms, rate, seconds, runs: count }: Plan, runs: Run[]): Report {
  const runsOf = (name: ServerName): Run[] => runs.filter(({ server }) => server === name);
  const all = (name: ServerName, figure: keyof Figures): number[] => runsOf(name).map((run) => run[figure]);
  const middle = (name: ServerName, figure: keyof Figures): number => median(all(name, figure));
  const against = (name: ServerName, figure: keyof Figures): number => middle("affray", figure) / middle(name, figure);
  const targets: Target[] = [
    { name: "CPU, x boardgame.io", value: against("boardgameIo", "cpuMicros"), most: 0.6 },
    { name: "bytes out, x boardgame.io", value: against("boardgameIo", "bytesOut"), most: 0.25 },
    { name: "CPU, x the empty room", value: against("emptyRoom", "cpuMicros"), most: 7 },
  ];
  const headline = (name: ServerName): object =>
    Object.fromEntries(labels.slice(0, 4).map(([figure]) => [figure, Number(middle(name, figure).toFixed(3))]));
  return {
    title: `${rooms} rooms of ${clientsPerRoom} clients, ${rate} intents a second: the median and range of ${count} x ${seconds} s`,
    rows: [
      ["", ...servers],
      ...labels.map(([figure, label]) => [label, ...servers.map((name) => formatSpread(all(name, figure)))]),
    ],
    notes: runs.flatMap(({ server, mix }) => (server === "emptyRoom" ? [] : `${server} played ${formatMix(mix)}.`)),
    targets: servers.length === fullPlan.servers.length ? targets : [],
    figures: Object.fromEntries(servers.map((name) => [name, headline(name)])),
  };
}
