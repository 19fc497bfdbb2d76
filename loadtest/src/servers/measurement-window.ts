import { type Load, offer } from "../load/open-loop.ts";
import type { Table } from "../load/table.ts";
import type { Tally } from "../load/tally.ts";
import { percentile } from "../reports/statistics.ts";
import type { ProbedServer } from "./probed-server.ts";

/** CPU and bytes are for each intent carried out, so a refusal's cost counts against the server. */
export interface Costs {
  cpuMicros: number;
  p50Ms: number;
  p99Ms: number;
  bytesOut: number;
  serverCorePercent: number;
  generatorCorePercent: number;
  generatorLagP99Ms: number;
}

/** Measures a server over one window of load. */
export async function measure(
  server: ProbedServer,
  tables: readonly Table[],
  load: Load,
): Promise<{ costs: Costs; tally: Tally }> {
  const before = await server.ask({ ask: "read" });
  const [start, ownBefore] = [performance.now(), process.cpuUsage()];
  const tally = await offer(tables, load);
  const [elapsedMs, own] = [performance.now() - start, process.cpuUsage(ownBefore)];
  const after = await server.ask({ ask: "read" });
  const cpuMicros = after.cpuMicros - before.cpuMicros;
  const costs = {
    cpuMicros: cpuMicros / tally.done,
    p50Ms: percentile(tally.latenciesMs, 50),
    p99Ms: percentile(tally.latenciesMs, 99),
    bytesOut: (after.bytesOut - before.bytesOut) / tally.done,
    serverCorePercent: corePercent(cpuMicros, elapsedMs),
    generatorCorePercent: corePercent(own.user + own.system, elapsedMs),
    generatorLagP99Ms: percentile(tally.lagsMs, 99),
  };
  return { costs, tally };
}

export function corePercent(cpuMicros: number, elapsedMs: number): number {
  return (100 * cpuMicros) / (1_000 * elapsedMs);
}
