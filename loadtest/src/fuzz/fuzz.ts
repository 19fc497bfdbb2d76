import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { scratchFolder } from "@affray/server/testing/programs";
import { z } from "zod";
import { readOptions, runProgram } from "../command-line.ts";
import type { Tally } from "./fuzz-run.ts";
import type { Assignment } from "./fuzzer.ts";
import type { Target } from "./targets.ts";

const names = [
  "profile",
  "defence",
  "map",
  "roster",
  "foundry",
  "ability",
  "rules",
  "export",
] as const satisfies Target[];
const hangMs = 60_000;

const usage = `npm run fuzz -- [--seed 1] [--seconds 120] [--memory 512] [--only PARSER]... [--case NUMBER]

Feeds each parser mutations of valid input, for that many seconds of CPU time and under that many MB.
--case runs one case again. The parsers: ${names.join(", ")}.`;

const optionsSchema = z.object({
  seed: z.coerce.number().int().min(0).max(1e6).default(1),
  seconds: z.coerce.number().positive().max(3_600).default(120),
  memory: z.coerce.number().int().min(256).default(512),
  only: z.array(z.enum(names)).default([...names]),
  case: z.coerce.number().int().min(1).optional(),
});

/** Gives a sentence if the fuzzer hung or died. */
async function supervise(assignment: Assignment): Promise<Tally | string> {
  writeFileSync(assignment.progressFile, "0");
  const progress = (): string => readFileSync(assignment.progressFile, "utf8");
  const script = fileURLToPath(new URL("fuzzer.ts", import.meta.url));
  const heapCap = `--max-old-space-size=${Math.floor(assignment.memoryMb / 2)}`;
  const child = spawn(process.execPath, [...process.execArgv, heapCap, script, JSON.stringify(assignment)], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  let lastSeen = "";
  const watchdog = setInterval(() => {
    if (progress() === lastSeen) child.kill("SIGKILL");
    lastSeen = progress();
  }, hangMs);
  const [output, [code]] = await Promise.all([text(child.stdout), once(child, "close")]);
  clearInterval(watchdog);
  return code === 0 ? JSON.parse(output) : `Case ${progress()}: It ${child.killed ? "hung" : "ended the process"}.`;
}

function rowOf(target: Target, { cases, accepted, cpuSeconds, slowestMs, peakMb, findings }: Tally): string {
  const [all, taken, cpu, slowest, peak] = [cases, accepted, cpuSeconds, slowestMs, peakMb].map((figure) =>
    Math.round(figure).toLocaleString("en"),
  );
  return `| ${target} | ${cpu} s | ${all} | ${taken} | ${slowest} ms | ${peak} MB | ${findings.length} |`;
}

await runProgram(async () => {
  const option = { type: "string" } as const;
  const { values } = parseArgs({
    options: {
      seed: option,
      seconds: option,
      memory: option,
      case: option,
      only: { ...option, multiple: true },
      help: { type: "boolean" },
    },
  });
  if (values.help) return console.log(usage);
  const options = readOptions(optionsSchema, values);
  console.log("| parser | CPU | cases | accepted | slowest | peak memory | findings |\n|---|---|---|---|---|---|---|");
  for (const target of options.only) {
    const result = await supervise({
      target,
      seed: options.seed,
      first: options.case ?? 1,
      last: options.case ?? Number.MAX_SAFE_INTEGER,
      cpuSeconds: options.seconds,
      memoryMb: options.memory,
      progressFile: join(scratchFolder(), "case"),
    });
    if (typeof result !== "string") console.log(rowOf(target, result));
    for (const finding of typeof result === "string" ? [result] : result.findings) {
      console.error(`${target}: ${finding}`);
      process.exitCode = 1;
    }
  }
});
