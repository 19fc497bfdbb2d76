import { setTimeout as sleep } from "node:timers/promises";
import { seededDice } from "@affray/shared/dice/seeded-dice";
import { cycled, exponential } from "./chance.ts";
import type { Table } from "./table.ts";
import { Tally } from "./tally.ts";

export interface Load {
  /** Intents a second, over all the tables. */
  rate: number;
  seconds: number;
  /** Stops the load early, and drops the intents that are still waiting. */
  isOver?(): boolean;
}

/**
 * Offers intents on a fixed Poisson schedule, to the tables in turn, however slowly they are answered.
 * An intent whose table is still busy waits for it, and the wait counts as latency.
 */
export async function offer(tables: readonly Table[], load: Load, tally = new Tally()): Promise<Tally> {
  const { rate, seconds } = load;
  const dice = seededDice(1);
  const lanes = tables.map((table) => ({ table, waiting: 0, last: Promise.resolve() }));
  const failures: unknown[] = [];
  const isOver = (): boolean => failures.length > 0 || load.isOver?.() === true;

  async function play(table: Table, waitingSince: number | undefined): Promise<void> {
    if (isOver()) return;
    const intent = await table.choose();
    const start = waitingSince ?? performance.now();
    const refusal = await intent.send();
    tally.record(intent.kind, refusal, performance.now() - start);
  }

  let due = performance.now();
  for (let index = 0; index < rate * seconds && !isOver(); index++) {
    due += exponential(dice, 1_000 / rate);
    if (due > performance.now()) await sleep(due - performance.now());
    const now = performance.now();
    tally.lagsMs.push(Math.max(0, now - due));
    const lane = cycled(lanes, index);
    const waitingSince = lane.waiting++ > 0 ? now : undefined;
    lane.last = lane.last
      .then(() => play(lane.table, waitingSince))
      .catch((error: unknown) => void failures.push(error))
      .finally(() => lane.waiting--);
  }
  await Promise.all(lanes.map(({ last }) => last));
  if (failures.length > 0) throw failures[0];
  return tally;
}
