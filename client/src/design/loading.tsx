import { isRefusal, type Refusal } from "@affray/shared/refusal";
import type { ComponentChildren, JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { isPassing } from "../connection/http-api.ts";
import { Dialog, openDialog } from "./dialog.tsx";
import { fetchCode } from "./page-code.ts";

export const retryMs = 2_000;

/** Nothing until the first answer, and then the latest. */
export type Loaded<Value> = Value | Refusal | undefined;

/** Calls `load` when `inputs` change, and again for as long as it fails in a way that may pass. */
export function useLoaded<Value>(
  load: () => Promise<Value | Refusal>,
  inputs: readonly unknown[],
): [loaded: Loaded<Value>, replace: (value: Value) => void] {
  const [loaded, setLoaded] = useState<Loaded<Value>>();
  useEffect(() => {
    let isWanted = true;
    async function attempt(): Promise<void> {
      const answer = await load();
      if (!isWanted) return;
      setLoaded(answer);
      if (isRefusal(answer) && isPassing(answer)) setTimeout(() => isWanted && attempt(), retryMs);
    }
    setLoaded(undefined);
    void attempt();
    return () => {
      isWanted = false;
    };
  }, inputs);
  return [loaded, setLoaded];
}

interface LoadingProps<Value> {
  of: Loaded<Value>;
  /** Such as "Reading the log…". */
  waiting: string;
  children(value: Value): ComponentChildren;
}

/** Says that it waits, or why it failed, until there is something to show. */
export function Loading<Value>({ of: loaded, waiting, children }: LoadingProps<Value>): JSX.Element {
  if (loaded !== undefined && !isRefusal(loaded)) return <>{children(loaded)}</>;
  return <Pending refusal={isRefusal(loaded) ? loaded : undefined} waiting={waiting} />;
}

export function Pending({ refusal, waiting }: { refusal: Refusal | undefined; waiting: string }): JSX.Element {
  return (
    <p class={refusal ? "fault" : "muted"} role="status">
      {refusal ? `${refusal.error.message}${isPassing(refusal) ? " Trying again…" : ""}` : waiting}
    </p>
  );
}

/** Opens a dialog that is no part of the first load. `load` is an `import()`. */
export function openOnDemand<Code>(title: string, load: () => Promise<Code>, draw: (code: Code) => JSX.Element): void {
  const fetchDialog = () => fetchCode(load).then((code) => (isRefusal(code) ? code : draw(code)));
  openDialog(<LateDialog title={title} load={fetchDialog} />);
}

/** Stands in for a dialog whose code or contents have to be fetched first. */
export function LateDialog({ title, load }: { title: string; load(): Promise<JSX.Element | Refusal> }): JSX.Element {
  const [dialog] = useLoaded(load, [load]);
  if (dialog && !isRefusal(dialog)) return dialog;
  return (
    <Dialog title={title}>
      <Pending refusal={dialog} waiting="Loading…" />
    </Dialog>
  );
}
