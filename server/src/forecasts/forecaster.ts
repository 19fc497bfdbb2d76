import { setMaxListeners } from "node:events";
import { availableParallelism } from "node:os";
import { setImmediate } from "node:timers/promises";
import { type FightResult, type Staged, summarise } from "@affray/shared/autoplay/forecast";
import type { Ruleset } from "@affray/shared/engine/ruleset";
import { limits } from "@affray/shared/limits";
import type { ForecastAnswer } from "@affray/shared/protocol/forecast-call";
import { isRefusal, type Refusal, refuse } from "@affray/shared/refusal";
import { Piscina } from "piscina";
import type { Games } from "../games/games.ts";
import { workerScript } from "../installation.ts";
import { unavailable } from "../rooms/refusals.ts";
import type { Task } from "./forecast-worker.ts";
import { doJob, type Job, type JobName, type Outputs } from "./jobs.ts";

export interface Order {
  table: string;
  ruleset: Ruleset;
  staged: Staged;
  replays: boolean;
  /** Aborting it with a refusal ends the forecast with that answer. */
  stopper: AbortController;
  /** Told of each fight once. */
  onProgress(finished: readonly FightResult[]): void;
  /** Runs work in the table's share of the main thread. */
  inTurn<Result>(work: () => Promise<Result>): Promise<Result>;
}

/** How many jobs a forecast has under way, how long each should take, and what does them. */
interface Crew {
  lanes: number;
  sliceMs: number;
  run<Name extends JobName>(job: Job<Name>): Promise<Outputs[Name]>;
}

export const stopped: Refusal = refuse("conflict", "The forecast was stopped.");
const replaced = refuse("conflict", "A newer forecast of this table took this one's place.");
const busy = refuse("unavailable", "The server is busy with other forecasts. Try again in a minute.");
const tooLong = refuse("too-large", `A forecast may take ${limits.forecastMinutes} minutes. Ask for fewer fights.`);

/** Each table's forecast queues one short job for each thread, so that tables take turns. */
export class Forecaster {
  readonly #running = new Map<string, AbortController>();
  readonly #pool: Piscina;
  readonly #portable: readonly string[];

  constructor({ bundle, portable }: Games, threads = availableParallelism()) {
    this.#portable = portable;
    this.#pool = new Piscina({
      filename: workerScript("forecast-worker").href,
      workerData: { bundle },
      minThreads: 0,
      maxThreads: threads,
      idleTimeout: 60_000,
      atomics: "disabled",
      // The very lowest would starve on a busy machine. Off Linux, a priority belongs to the whole process.
      niceIncrement: process.platform === "linux" ? 10 : 0,
    });
  }

  async forecast(order: Order): Promise<ForecastAnswer | Refusal> {
    const { table, stopper } = order;
    if (!this.#running.has(table) && this.#running.size >= limits.forecastsAtOnce) return busy;
    this.#running.get(table)?.abort(replaced);
    this.#running.set(table, stopper);
    const deadline = setTimeout(() => stopper.abort(tooLong), limits.forecastMinutes * 60_000);
    try {
      return await playOut(order, this.#crewFor(order));
    } catch (error) {
      if (isRefusal(stopper.signal.reason)) return stopper.signal.reason;
      throw error;
    } finally {
      clearTimeout(deadline);
      stopper.abort(stopped);
      if (this.#running.get(table) === stopper) this.#running.delete(table);
    }
  }

  /** Whether the table had a forecast to stop. */
  stop(table: string): boolean {
    this.#running.get(table)?.abort(stopped);
    return this.#running.has(table);
  }

  close(): Promise<void> {
    for (const stopper of this.#running.values()) stopper.abort(unavailable);
    return this.#pool.destroy();
  }

  #crewFor({ ruleset, staged, stopper: { signal }, inTurn }: Order): Crew {
    if (!this.#portable.includes(ruleset.id))
      return {
        lanes: 1,
        sliceMs: 0,
        run: (job) => setImmediate().then(() => inTurn(async () => doJob(ruleset, staged, job))),
      };
    const lanes = this.#pool.maxThreads;
    const task: Omit<Task, "job"> = { game: ruleset.id, staged: JSON.stringify(staged) };
    setMaxListeners(lanes + 2, signal);
    return { lanes, sliceMs: 100, run: (job) => this.#pool.run({ ...task, job }, { signal }) };
  }
}

async function playOut(order: Order, { lanes, sliceMs, run }: Crew): Promise<ForecastAnswer> {
  const { staged, stopper, onProgress } = order;
  const results: FightResult[] = [];
  let next = 0;
  async function lane(): Promise<void> {
    for (let size = 1; next < staged.fights; ) {
      const from = next;
      next = Math.min(staged.fights, from + size);
      const slice = await run({ name: "fights", input: { from, to: next } });
      stopper.signal.throwIfAborted();
      results.push(...slice.results);
      onProgress(slice.results);
      size = Math.max(1, Math.min(2 * size, Math.floor((size * sliceMs) / Math.max(1, slice.ms))));
    }
  }
  await Promise.all(Array.from({ length: lanes }, lane));
  const forecast = summarise(staged, results);
  if (!order.replays) return forecast;
  const replay = (fight: number): Promise<Outputs["replay"]> => run({ name: "replay", input: { fight } });
  const [typical, worst] = await Promise.all([replay(forecast.typical), replay(forecast.worst)]);
  return { ...forecast, replays: { typical, worst } };
}
