import { z } from "zod";
import type { Member } from "../protocol/calls.ts";
import { applyChanges } from "../state/draft.ts";
import { type State, snapshotOf, snapshotSchema, stateOf } from "../state/state.ts";
import { type Entry, type Head, headSchema } from "./entry.ts";

/** Where a room's game stands. */
export interface Checkpoint {
  state: State;
  head: Head;
  /** While the GM's preparation is withheld: the state that the others were last shown. */
  shown: State | undefined;
}

/** An entry, and the checkpoint that it leads to. */
export interface Outcome extends Checkpoint {
  entry: Entry;
}

export const savedCheckpointSchema = z.object({
  state: snapshotSchema,
  head: headSchema,
  shown: snapshotSchema.nullable(),
});
/** A checkpoint as plain JSON. */
export type SavedCheckpoint = z.infer<typeof savedCheckpointSchema>;

export function saveCheckpoint({ state, head, shown }: Checkpoint): SavedCheckpoint {
  return { state: snapshotOf(state), head, shown: shown ? snapshotOf(shown) : null };
}

export function loadCheckpoint({ state, head, shown }: SavedCheckpoint): Checkpoint {
  return { state: stateOf(state), head, shown: shown ? stateOf(shown) : undefined };
}

export function checkpointAfter(before: Checkpoint, head: Head, state: State): Checkpoint {
  return { state, head, shown: head.withheld ? (before.shown ?? before.state) : undefined };
}

/** The state that a member's view is drawn from. */
export function stateFor({ state, shown }: Checkpoint, { role }: Member): State {
  return role === "gm" ? state : (shown ?? state);
}

/** Applies stored entries. The rules are never run, so fixing a rule cannot rewrite an old fight. */
export function replay(start: Checkpoint, entries: readonly Entry[]): Checkpoint {
  const advance = (from: Checkpoint, run: readonly Entry[]): Checkpoint => {
    const changes = run.flatMap((entry) => entry.changes);
    return checkpointAfter(from, run.at(-1)?.head ?? from.head, applyChanges(from.state, changes));
  };
  const firstWithheld = entries.findLastIndex(({ head }) => !head.withheld) + 1;
  return advance(advance(start, entries.slice(0, firstWithheld)), entries.slice(firstWithheld));
}
