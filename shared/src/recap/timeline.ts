import type { OpeningAnswer } from "../protocol/calls.ts";
import type { LogEntry } from "../protocol/log.ts";
import {
  changedCombatant,
  changedScene,
  recordOf,
  type View,
  type ViewChange,
  type WallView,
} from "../protocol/view.ts";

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
      // The table's fields are replaced whole, so that an optional one can go away.
      ...(of("table")[0]?.value ?? view),
      ruleset: view.ruleset,
      seq,
      combatants: merged(
        view.combatants,
        of("combatants").map((change) => ({
          id: change.id,
          value: changedCombatant(recordOf(view.combatants, change.id), change),
        })),
      ),
      areas: merged(view.areas, of("areas")),
      scenes: merged(view.scenes, [
        ...of("scenes"),
        ...of("squares").map((change) => {
          const scene = recordOf(view.scenes, change.id);
          return { id: change.id, value: scene ? changedScene(scene, change) : null };
        }),
      ]),
      drawings: merged(view.drawings, of("drawings")),
      handouts: merged(view.handouts, of("handouts")),
      requests: merged(view.requests, of("requests")),
      prompts: merged(view.prompts, of("prompts")),
      lights: merged(view.lights, of("lights")),
    },
    walls: wallChanges.length === 0 ? walls : updated(walls, wallChanges),
  };
}

/** Every moment of one viewer's log. It is built from what that viewer was sent, so it can hold nothing else. */
export class Timeline {
  /** The `seq` of the opening: 0, unless older history has been dropped. */
  readonly start: number;
  /** The whole log after the opening. */
  readonly entries: readonly LogEntry[];
  readonly #checkpoints: Moment[] = [];
  #latest: Moment;

  constructor({ view, walls }: Pick<OpeningAnswer, "view" | "walls">, entries: readonly LogEntry[]) {
    this.start = view.seq;
    this.entries = entries.filter(({ seq }) => seq > view.seq);
    this.#latest = { view, walls: new Map(walls.map(({ id, ...wall }) => [id, wall])) };
    this.#checkpoints.push(this.#latest);
  }

  /** The `seq` of the last entry. */
  get end(): number {
    return this.start + this.entries.length;
  }

  entry(seq: number): LogEntry | undefined {
    return this.entries[seq - this.start - 1];
  }

  /** Anything up to `start` is the opening. Going on from the moment last asked for costs only the entries between. */
  at(seq: number): Moment {
    const place = Math.max(0, seq - this.start);
    const checkpoint =
      this.#checkpoints[Math.floor(place / checkpointEvery)] ?? this.#checkpoints.at(-1) ?? this.#latest;
    const latestSeq = this.#latest.view.seq;
    let moment = latestSeq <= seq && latestSeq >= checkpoint.view.seq ? this.#latest : checkpoint;
    for (const entry of this.entries.slice(moment.view.seq - this.start, place)) {
      moment = momentAfter(moment, entry);
      const reached = entry.seq - this.start;
      if (reached % checkpointEvery === 0) this.#checkpoints[reached / checkpointEvery] = moment;
    }
    this.#latest = moment;
    return moment;
  }
}
