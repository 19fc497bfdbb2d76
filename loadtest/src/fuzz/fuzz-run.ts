import { Draw } from "../chaos/draw.ts";
import type { Trial } from "./targets.ts";

export interface FuzzRun {
  seed: number;
  /** The cases to run, counting from 1. Each depends only on the seed and its number. */
  first: number;
  last: number;
  cpuSeconds: number;
  memoryMb: number;
}

export interface Tally {
  cases: number;
  accepted: number;
  cpuSeconds: number;
  slowestMs: number;
  peakMb: number;
  /** The first case of each distinct fault. */
  findings: string[];
}

/** Counted in CPU time, so that a busy machine makes no findings. */
const slowMs = 2_000;

function cpuMs(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1_000;
}

export async function runFuzz(trial: Trial, fuzzRun: FuzzRun, onCase?: (number: number) => void): Promise<Tally> {
  const tally = { cases: 0, accepted: 0, cpuSeconds: 0, slowestMs: 0, peakMb: 0 };
  const findings = new Map<string, number>();
  for (let number = fuzzRun.first; number <= fuzzRun.last && tally.cpuSeconds < fuzzRun.cpuSeconds; number++) {
    const found = (fault: string): unknown => findings.set(fault, findings.get(fault) ?? number);
    onCase?.(number);
    const start = cpuMs();
    try {
      if (await trial(new Draw(fuzzRun.seed * 100_000_007 + number))) tally.accepted++;
    } catch (error) {
      found(error instanceof Error && error.stack ? error.stack.split("\n", 4).join("\n") : String(error));
    }
    const ms = cpuMs() - start;
    if (ms > slowMs) found(`It took over ${slowMs / 1_000} s.`);
    tally.cases++;
    tally.cpuSeconds += ms / 1_000;
    tally.slowestMs = Math.max(tally.slowestMs, ms);
    // The heap's own cap does not count buffers or the image decoder.
    tally.peakMb = process.resourceUsage().maxRSS / 1_024;
    if (tally.peakMb > fuzzRun.memoryMb) {
      found(`The process passed ${fuzzRun.memoryMb} MB.`);
      break;
    }
  }
  return { ...tally, findings: Array.from(findings, ([fault, number]) => `Case ${number}: ${fault}`) };
}
