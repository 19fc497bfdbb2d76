import type { Odds } from "@affray/shared/preview/odds";
import type { StrikeCommand } from "@affray/shared/preview/rehearsal";
import { type Remote, wrap } from "comlink";
import { useLayoutEffect, useState } from "preact/hooks";
import { useTable } from "../table.ts";
import type { Reckon } from "./odds-worker.ts";

/** A worker that answers one question at a time. */
class Reckoner {
  #remote: Remote<Reckon> | undefined;
  #last: Promise<unknown> = Promise.resolve();

  start(): Remote<Reckon> {
    this.#remote ??= wrap<Reckon>(new Worker(new URL("./odds-worker.ts", import.meta.url), { type: "module" }));
    return this.#remote;
  }

  /** A moving pointer asks faster than the worker answers, so a question that is stale by its turn is dropped. */
  ask(isWanted: () => boolean, ...question: Parameters<Reckon>): Promise<Odds | undefined> {
    const put = async (): Promise<Odds | undefined> => (isWanted() ? this.start()(...question) : undefined);
    const answer = this.#last.then(put, put);
    this.#last = answer;
    return answer;
  }
}

// The first answer leaves room, within 200 ms, for messages and drawing. If the aim then rests, a larger sample
// replaces it, from a second worker so that the next first answer never waits.
const [quick, thorough] = [new Reckoner(), new Reckoner()];
const [quickMs, restMs, thoroughMs] = [100, 300, 900];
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
    setOdds(undefined);
    void consult();
    return () => {
      isWanted = false;
    };
  }, [knowledge, command]);
  return odds;
}
