import { writeFileSync } from "node:fs";
import { availableParallelism, cpus } from "node:os";
import { parseArgs } from "node:util";
import { z } from "zod";
import { pathSchema, readOptions, runProgram } from "./command-line.ts";
import { formatFigure, formatReport, type Report } from "./reports/report.ts";
import { compareCrowds } from "./scenarios/combatants.ts";
import { compareServers, fullPlan, quickPlan } from "./scenarios/comparison.ts";
import { timeForecasts } from "./scenarios/forecast.ts";
import { compareLogs } from "./scenarios/log.ts";
import { disturbNeighbours } from "./scenarios/neighbours.ts";
import { uncoverSquares } from "./scenarios/picture.ts";
import { holdManyRooms } from "./scenarios/rooms.ts";
import { compareSight } from "./scenarios/sight.ts";
import { soak } from "./scenarios/soak.ts";
import { addSpectators } from "./scenarios/spectators.ts";
import { fullTables, moveFullTables } from "./scenarios/storage.ts";
import { compareMazes } from "./scenarios/walls.ts";
import { measureFsyncMs } from "./servers/disk.ts";

const usage = `npm run bench -- [OPTIONS]

  --scenario NAME  servers (the default), rooms, spectators, combatants, walls, log, soak, neighbours,
                   sight, picture, storage or forecast
  --json           print only the figures, as JSON (use npm run -s to silence npm)
  --save FILE      write that JSON to a file as well

For the comparison of servers:
  --quick          one short run of each
  --only NAME      affray, emptyRoom or boardgameIo
  --runs N         runs of each server (${fullPlan.runs})
  --profile FILE   a V8 CPU profile of Affray's main thread over its last measurement window

For the soak:
  --minutes N      how long it runs (15)

For storage:
  --redis          on a Redis that it starts, in place of SQLite`;

const optionsSchema = z.object({
  scenario: z
    .enum([
      "servers",
      "rooms",
      "spectators",
      "combatants",
      "walls",
      "log",
      "soak",
      "neighbours",
      "sight",
      "picture",
      "storage",
      "forecast",
    ])
    .default("servers"),
  json: z.boolean().default(false),
  save: pathSchema.optional(),
  quick: z.boolean().default(false),
  only: z.enum(fullPlan.servers).optional(),
  runs: z.coerce.number().int().min(1).max(25).optional(),
  profile: pathSchema.optional(),
  redis: z.boolean().default(false),
  minutes: z.coerce.number().min(1).max(1_440).default(15),
});

function run(options: z.infer<typeof optionsSchema>): Promise<Report> {
  const { scenario, quick, only, runs, profile, minutes, redis } = options;
  if (scenario !== "servers" && (quick || only || runs || profile)) {
    throw new Error("--quick, --only, --runs and --profile are for the comparison of servers alone.");
  }
  const usual = quick ? quickPlan : fullPlan;
  const plan = { ...usual, servers: only ? [only] : usual.servers, runs: runs ?? usual.runs, profile };
  const scenarios = {
    neighbours: disturbNeighbours,
    servers: () => compareServers(plan),
    rooms: holdManyRooms,
    spectators: addSpectators,
    combatants: compareCrowds,
    walls: compareMazes,
    sight: compareSight,
    picture: uncoverSquares,
    log: compareLogs,
    forecast: timeForecasts,
    soak: () => soak(minutes),
    storage: () => moveFullTables({ ...fullTables, store: redis ? "Redis" : "SQLite" }),
  };
  return scenarios[scenario]();
}

await runProgram(async () => {
  const [text, flag] = [{ type: "string" }, { type: "boolean" }] as const;
  const { values } = parseArgs({
    options: {
      scenario: text,
      json: flag,
      save: text,
      quick: flag,
      only: text,
      runs: text,
      profile: text,
      minutes: text,
      redis: flag,
      help: flag,
    },
  });
  if (values.help) return console.log(usage);
  const options = readOptions(optionsSchema, values);
  // Leaving by `exit` deletes the servers' data.
  for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => process.exit(1));

  const fsyncMs = measureFsyncMs();
  const report = await run(options);
  const machine = `${availableParallelism()} cores of ${cpus()[0]?.model}, Node ${process.version}`;
  report.notes.push(`${machine}; an fsync takes ${formatFigure(fsyncMs)} ms.`);
  const json = JSON.stringify(report.figures, null, 2);
  console.log(options.json ? json : formatReport(report));
  if (options.save) writeFileSync(options.save, `${json}\n`);
});
