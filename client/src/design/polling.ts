import { isRefusal, type Refusal } from "@affray/shared/refusal";
import { useEffect, useState } from "preact/hooks";
import { isPassing } from "../connection/http-api.ts";
import type { Loaded } from "./loading.tsx";

/** The latest answer of `load`, which is called at once when `inputs` change, and until it is refused for good. */
export function usePolled<Value>(
  load: () => Promise<Value | Refusal>,
  pauseMs: number,
  inputs: readonly unknown[],
): Loaded<Value> {
  const [latest, setLatest] = useState<Loaded<Value>>();
  useEffect(() => {
    let isWanted = true;
    async function poll(): Promise<void> {
      const answer = await load();
      if (!isWanted) return;
      setLatest(answer);
      if (!isRefusal(answer) || isPassing(answer)) setTimeout(() => isWanted && poll(), pauseMs);
    }
    void poll();
    return () => {
      isWanted = false;
    };
  }, inputs);
  return latest;
}
