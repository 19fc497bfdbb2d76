import type { LogEntry } from "../protocol/log.ts";
import type { Timeline } from "./timeline.ts";

/** A span of one viewer's log, both ends included. */
export interface LogSpan {
  first: number;
  last: number;
}

export interface Fight extends LogSpan {
  rounds: number;
  isOver: boolean;
}

/** The entries that stand undone once all of these have happened. */
export function undoneIn(entries: readonly LogEntry[]): Set<number> {
  const undone = new Set<number>();
  for (const { type, of } of entries) {
    if (of !== undefined && type === "undo") undone.add(of);
    else if (of !== undefined) undone.delete(of);
  }
  return undone;
}

/** The entries that still count: not undone, and not themselves an undo or a redo. */
export function standingIn(entries: readonly LogEntry[]): Set<LogEntry> {
  const undone = undoneIn(entries);
  return new Set(entries.filter(({ seq, of }) => of === undefined && !undone.has(seq)));
}

/** Fights are found by the round, since a batch or a change of scene can also begin or end one. */
export function fightsIn(timeline: Timeline): Fight[] {
  const { entries, start, end } = timeline;
  const standing = standingIn(entries);
  const fights: Fight[] = [];
  const begin = (first: number, rounds: number) => fights.push({ first, last: end, rounds, isOver: false });
  let before = timeline.at(start).view.round;
  if (before > 0) begin(start + 1, before);
  for (const entry of entries) {
    const { round } = timeline.at(entry.seq).view;
    if (standing.has(entry) && round !== before) {
      const running = fights.findLast(({ isOver }) => !isOver);
      if (running && round > before) running.rounds = round;
      else if (running) Object.assign(running, { last: round === 0 ? entry.seq : entry.seq - 1, isOver: true });
      if (round > 0 && (!running || running.isOver)) begin(entry.seq, round);
    }
    before = round;
  }
  return fights;
}
