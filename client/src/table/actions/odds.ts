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
const [quickMs, restMs, thoroughMs] = [90, 300, 900];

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
    async function consult(reckoner: Reckoner, budgetMs: number): Promise<Odds | undefined> {
      const answer = await reckoner.ask(() => isWanted, known, strike, budgetMs);
      if (isWanted) setOdds(answer);
      return answer;
    }
    setOdds(undefined);
    void consult(quick, quickMs).then((first) => {
      if (first && !first.exact) setTimeout(() => consult(thorough, thoroughMs), restMs);
    });
    return () => {
      isWanted = false;
    };
  }, [knowledge, command]);
  return odds;
}
