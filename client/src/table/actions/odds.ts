import type { Odds } from "@affray/shared/preview/odds";
import type { StrikeCommand } from "@affray/shared/preview/rehearsal";
import { type Remote, wrap } from "comlink";
import { useLayoutEffect, useState } from "preact/hooks";
import { useTable } from "../table.ts";
import type { WorkOutOdds } from "./odds-worker.ts";

/** Long enough to fetch the worker's script over a slow link. */
const patienceMs = 20_000;

interface Started {
  worker: Worker;
  workOutOdds: Remote<WorkOutOdds>;
  /** Its script could not be fetched, so it will never answer. */
  failure: Promise<never>;
}

/** A worker that answers one question at a time. One that fails is replaced at the next question. */
class OddsWorker {
  #started: Started | undefined;
  #last: Promise<unknown> = Promise.resolve();

  start(): Started {
    if (this.#started) return this.#started;
    const worker = new Worker(new URL("./odds-worker.ts", import.meta.url), { type: "module" });
    const failure = new Promise<never>((_, reject) => worker.addEventListener("error", reject));
    failure.catch(() => this.#discard(worker));
    this.#started = { worker, workOutOdds: wrap<WorkOutOdds>(worker), failure };
    return this.#started;
  }

  #discard(worker: Worker): void {
    worker.terminate();
    if (this.#started?.worker === worker) this.#started = undefined;
  }

  async #put(question: Parameters<WorkOutOdds>): Promise<Odds | undefined> {
    const { worker, workOutOdds, failure } = this.start();
    const timer = setTimeout(() => worker.dispatchEvent(new Event("error")), patienceMs);
    try {
      return await Promise.race([workOutOdds(...question), failure]);
    } finally {
      clearTimeout(timer);
    }
  }

  /** A moving pointer asks faster than the worker answers, so a question that is stale by its turn is dropped. */
  ask(isWanted: () => boolean, ...question: Parameters<WorkOutOdds>): Promise<Odds | undefined> {
    const put = async (): Promise<Odds | undefined> => (isWanted() ? this.#put(question) : undefined);
    const answer = this.#last.then(put, put);
    this.#last = answer;
    return answer;
  }
}

// The first answer leaves room, within 200 ms, for messages and drawing. If the aim then rests, a larger sample
// replaces it, from a second worker so that the next first answer never waits.
const [quick, thorough] = [new OddsWorker(), new OddsWorker()];
const [quickMs, restMs, thoroughMs, retryMs] = [100, 300, 900, 1_000];
/** A smaller first sample would mislead, so it is not shown. */
const fewestTrials = 30;

/** Starts a worker ahead of the first question. */
export function wakeOdds(): void {
  quick.start();
}

export function useOdds(command: StrikeCommand): Odds | undefined {
  const table = useTable();
  const knowledge = table.knowledge.value;
  const [odds, setOdds] = useState<Odds>();
  useLayoutEffect(() => {
    let isWanted = true;
    const { ruleset: _, ...known } = knowledge;
    const strike = table.onScene(command);
    async function consult(): Promise<void> {
      const first = await quick.ask(() => isWanted, known, strike, quickMs);
      if (!first || !isWanted) return;
      if (first.exact || first.trials >= fewestTrials) setOdds(first);
      if (first.exact) return;
      await new Promise((resolve) => setTimeout(resolve, restMs));
      const second = await thorough.ask(() => isWanted, known, strike, thoroughMs);
      if (isWanted) setOdds(second);
    }
    const keepAsking = (): void => {
      if (isWanted) consult().catch(() => setTimeout(keepAsking, retryMs));
    };
    setOdds(undefined);
    keepAsking();
    return () => {
      isWanted = false;
    };
  }, [knowledge, command]);
  return odds;
}
