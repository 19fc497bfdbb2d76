import { offer } from "../load/open-loop.ts";
import type { Table } from "../load/table.ts";
import { Tally } from "../load/tally.ts";
import { formatFigure, formatTable } from "../reports/report.ts";
import { percentile } from "../reports/statistics.ts";
import { corePercent } from "../servers/measurement-window.ts";

export interface Ramp {
  /** Of the last step. */
  rate: number;
  steps: number;
  seconds: number;
  /** A step whose p99 is above this many milliseconds is saturated. */
  p99: number;
}

interface Step {
  rate: number;
  tally: Tally;
  /** Intents a second that were carried out. */
  achieved: number;
  p99Ms: number;
  generatorCorePercent: number;
  isSaturated: boolean;
}

/** How long after a step's end its backlog may take. What is left by then is never sent. */
const graceSeconds = 5;
const busyGeneratorPercent = 80;

/** Raises the rate in equal steps, and stops after the first that the server cannot keep up with. */
export async function climb(tables: readonly Table[], ramp: Ramp, signal: AbortSignal): Promise<Step[]> {
  const steps: Step[] = [];
  while (steps.length < ramp.steps && !signal.aborted && !steps.at(-1)?.isSaturated) {
    steps.push(await hold(tables, (ramp.rate * (steps.length + 1)) / ramp.steps, ramp, signal));
  }
  return steps;
}

async function hold(tables: readonly Table[], rate: number, { seconds, p99 }: Ramp, stop: AbortSignal): Promise<Step> {
  const tally = new Tally();
  const [start, cpuBefore] = [performance.now(), process.cpuUsage()];
  let shown = 0;
  const progress = setInterval(() => {
    const latest = tally.latenciesMs.slice(shown);
    shown = tally.done;
    const elapsed = Math.round((performance.now() - start) / 1_000);
    console.error(
      `${elapsed} of ${seconds} s at ${formatFigure(rate)} a second: ${latest.length} done, ` +
        `p99 ${formatFigure(percentile(latest, 99))} ms, ${tally.refusals.length} refused so far`,
    );
  }, 1_000);
  const deadline = AbortSignal.timeout(1_000 * (seconds + graceSeconds));
  const isOver = (): boolean => stop.aborted || deadline.aborted;
  await offer(tables, { rate, seconds, isOver }, tally).finally(() => clearInterval(progress));

  const [elapsedMs, cpu] = [performance.now() - start, process.cpuUsage(cpuBefore)];
  const p99Ms = percentile(tally.latenciesMs, 99);
  return {
    rate,
    tally,
    achieved: (1_000 * tally.done) / elapsedMs,
    p99Ms,
    generatorCorePercent: corePercent(cpu.user + cpu.system, elapsedMs),
    isSaturated: p99Ms > p99 || tally.done < 0.95 * tally.lagsMs.length,
  };
}

export function formatSteps(steps: readonly Step[]): string {
  const rows = steps.map(({ rate, achieved, tally, p99Ms, generatorCorePercent }) =>
    [rate, achieved, percentile(tally.latenciesMs, 50), p99Ms, tally.refusals.length, generatorCorePercent].map(
      formatFigure,
    ),
  );
  const headings = ["offered a second", "done a second", "p50, ms", "p99, ms", "refused", "generator, % of a core"];
  return [formatTable([headings, ...rows]), "", ...findingsOf(steps)].join("\n");
}

function findingsOf(steps: readonly Step[]): string[] {
  const kept = steps.findLast(({ isSaturated }) => !isSaturated);
  const lost = steps.find(({ isSaturated }) => isSaturated);
  const refusals = steps.flatMap(({ tally }) => tally.refusals);
  const codes = [...new Set(refusals.map(({ code }) => code))];
  return [
    kept && `The server kept up with ${formatFigure(kept.rate)} intents a second.`,
    lost && `It did not keep up with ${formatFigure(lost.rate)} a second.`,
    ...codes.map((code) => {
      const alike = refusals.filter((refusal) => refusal.code === code);
      return `${formatFigure(alike.length)} were refused as ${code}, such as: ${JSON.stringify(alike[0]?.message)}`;
    }),
    codes.includes("rate-limited") && "To measure past its rate limits, start the server with AFFRAY_RATE_LIMITS=off.",
    steps.some(({ generatorCorePercent }) => generatorCorePercent > busyGeneratorPercent) &&
      "The generator was near its own limit, so the server may do better. Share the load among several generators.",
  ].filter((finding) => typeof finding === "string");
}
