import type { OpeningAnswer } from "../protocol/calls.ts";
import type { LogEntry } from "../protocol/log.ts";
import { changedCombatant, recordOf, type View, type ViewChange, type WallView } from "../protocol/view.ts";

/** The table as one viewer saw it after some entry. What an entry leaves alone stays the same object. */
export interface Moment {
  view: View;
  walls: ReadonlyMap<string, WallView>;
}

const checkpointEvery = 50;

function updated<Value>(
  records: Iterable<[string, Value]>,
  changes: readonly { id: string; value: Value | null }[],
): Map<string, Value> {
  const after = new Map(records);
  for (const { id, value } of changes) {
    if (value) after.set(id, value);
    else after.delete(id);
  }
  return after;
}

/** The entry must have all its changes, as one from the log call or the event stream does. */
export function momentAfter({ view, walls }: Moment, { seq, changes }: LogEntry): Moment {
  const of = <C extends ViewChange["collection"]>(collection: C) =>
    changes.filter((change): change is Extract<ViewChange, { collection: C }> => change.collection === collection);
  const merged = <Value>(records: Record<string, Value>, own: { id: string; value: Value | null }[]) =>
    own.length === 0 ? records : Object.fromEntries(updated(Object.entries(records), own));
  const wallChanges = of("walls");
  return {
    view: {
      ...view,
      ...of("table")[0]?.value,
      seq,
      combatants: merged(
        view.combatants,
        of("combatants").map((change) => ({
          id: change.id,
          value: changedCombatant(recordOf(view.combatants, change.id), change),
        })),
      ),
      areas: merged(view.areas, of("areas")),
      scenes: merged(view.scenes, of("scenes")),
      requests: merged(view.requests, of("requests")),
    },
    walls: wallChanges.length === 0 ? walls : updated(walls, wallChanges),
  };
}

/** Every moment of one viewer's log. It is built from what that viewer was sent, so it can hold nothing else. */
export class Timeline {
  /** The whole log, from entry 1. */
  readonly entries: readonly LogEntry[];
  readonly #checkpoints: Moment[] = [];
  #latest: Moment;

  constructor({ view, walls }: Pick<OpeningAnswer, "view" | "walls">, entries: readonly LogEntry[]) {
    this.entries = entries;
    this.#latest = { view, walls: new Map(walls.map(({ id, ...wall }) => [id, wall])) };
    this.#checkpoints.push(this.#latest);
  }

  /** 0 is the opening. Going on from the moment last asked for costs only the entries in between. */
  at(seq: number): Moment {
    const checkpoint = this.#checkpoints[Math.floor(seq / checkpointEvery)] ?? this.#checkpoints.at(-1) ?? this.#latest;
    const latestSeq = this.#latest.view.seq;
    let moment = latestSeq <= seq && latestSeq >= checkpoint.view.seq ? this.#latest : checkpoint;
    for (const entry of this.entries.slice(moment.view.seq, seq)) {
      moment = momentAfter(moment, entry);
      if (entry.seq % checkpointEvery === 0) this.#checkpoints[entry.seq / checkpointEvery] = moment;
    }
    this.#latest = moment;
    return moment;
  }
}
