import { parseArgs } from "node:util";
import { plural } from "@affray/shared/wording";
import { z } from "zod";
import { readOptions, runProgram } from "../command-line.ts";
import { formatTable } from "../reports/report.ts";
import { median } from "../reports/statistics.ts";
import { runChaos, type Verdict } from "./chaos-run.ts";
import { everyFault } from "./faults.ts";

const usage = `npm run chaos -- [--seed 1] [--rooms 12] [--faults 24] [--only FAULT]... [--unfenced]

Bots play on a cluster on loopback while faults strike it. It needs redis-server and caddy.
--unfenced swaps in a store that takes a stale writer's appends, so that the checks fail.
The faults: ${everyFault.join(", ")}.`;

const optionsSchema = z.object({
  seed: z.coerce.number().int().default(1),
  rooms: z.coerce.number().int().min(1).max(200).default(12),
  faults: z.coerce.number().int().min(1).max(2_000).default(24),
  only: z.array(z.enum(everyFault)).optional(),
});

const seconds = (ms: number): string => `${(ms / 1_000).toFixed(1)} s`;

function report(verdict: Verdict): string {
  const { outages, acknowledged, refused, promptsAnswered, stepsUnderSight, cloudStrikes, findings } = verdict;
  const rows = everyFault.flatMap((fault) => {
    const waits = outages.filter((each) => each.fault === fault).map(({ longestWaitMs }) => longestWaitMs);
    return waits.length > 0 ? [[fault, `${waits.length}`, seconds(median(waits)), seconds(Math.max(...waits))]] : [];
  });
  const strikes = Object.entries(cloudStrikes).map(([game, count]) => `${count} in ${game}`);
  return [
    formatTable([["fault", "times", "longest wait, median", "longest wait, worst"], ...rows]),
    "",
    `${plural(outages.length, "fault")}, ${acknowledged} commands acknowledged and ${refused} refused by the rules.`,
    `${plural(promptsAnswered, "prompt")} answered, and ${plural(stepsUnderSight, "step")} under the party's sight.`,
    `Cloud strikes: ${strikes.join(", ")}.`,
    ...(findings.length === 0
      ? ["Every check held."]
      : [`FAILED, with ${plural(findings.length, "finding")}:`, ...findings]),
  ].join("\n");
}

// Exiting kills every process that was started, frozen or not.
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.once(signal, () => process.exit(130));

await runProgram(async () => {
  const [text, flag] = [{ type: "string" }, { type: "boolean" }] as const;
  const { values } = parseArgs({
    options: { seed: text, rooms: text, faults: text, only: { ...text, multiple: true }, unfenced: flag, help: flag },
  });
  if (values.help) return console.log(usage);
  const { only, ...options } = readOptions(optionsSchema, values);
  const verdict = await runChaos({
    ...options,
    kinds: only,
    isFenced: !values.unfenced,
    onFault: ({ fault, longestWaitMs }, count) =>
      console.error(`${count}/${options.faults} ${fault}: ${seconds(longestWaitMs)}`),
  });
  console.log(report(verdict));
  if (verdict.findings.length > 0) process.exitCode = 1;
});
