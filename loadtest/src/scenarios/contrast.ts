import type { Refusal } from "@affray/shared/refusal";
import { granted } from "@affray/shared/refusal";
import { formatSpread, type Report } from "../reports/report.ts";
import { median } from "../reports/statistics.ts";
import type { ProbedServer } from "../servers/probed-server.ts";

/** Samples of one cost in a small room and in a large one, and how many times dearer the large one may be. */
export interface Contrast {
  name: string;
  unit: string;
  small: number[];
  large: number[];
  most: number;
}

export type Pair<T> = Record<"small" | "large", T>;
export const sizes = ["small", "large"] as const;

const warmUpBlocks = 4;
const measuredBlocks = 9;

/**
 * The server's CPU for a command that is sent again as soon as it is answered. The two rooms are in one process and
 * take turns, so both run the same compiled code.
 */
export async function cpuPerCommand(
  server: ProbedServer,
  send: Pair<(index: number) => Promise<Refusal | undefined>>,
  commandsPerBlock = 400,
): Promise<Pair<number[]> & { unit: string }> {
  const samples: Pair<number[]> = { small: [], large: [] };
  for (let block = -warmUpBlocks; block < measuredBlocks; block++) {
    for (const size of sizes) {
      const before = await server.ask({ ask: "read" });
      for (let index = 0; index < commandsPerBlock; index++) granted(await send[size](index));
      const after = await server.ask({ ask: "read" });
      if (block >= 0) samples[size].push((after.cpuMicros - before.cpuMicros) / commandsPerBlock);
    }
  }
  return { ...samples, unit: "µs of CPU" };
}

export function reportContrasts(things: string, counts: Pair<number>, contrasts: readonly Contrast[]): Report {
  const [few, many] = [counts.small.toLocaleString("en"), counts.large.toLocaleString("en")];
  return {
    title: `${many} ${things} against ${few}`,
    rows: [
      ["", few, many],
      ...contrasts.map(({ name, unit, small, large }) => [
        `${name}, ${unit}`,
        formatSpread(small),
        formatSpread(large),
      ]),
    ],
    notes: [],
    targets: contrasts.map(({ name, small, large, most }) => ({
      name: `${name}, x that with ${few}`,
      value: median(large) / median(small),
      most,
    })),
    figures: Object.fromEntries(
      contrasts.map(({ name, unit, small, large }) => [name, { unit, small: median(small), large: median(large) }]),
    ),
  };
}
