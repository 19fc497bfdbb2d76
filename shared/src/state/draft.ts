import { type Change, changeOf, recordOn } from "./change.ts";
import { type Collection, collectionSchema, type Game, type Records } from "./records.ts";
import type { State } from "./state.ts";

type Copies<G extends Game> = { [C in Collection]?: Map<string, Records<G>[C]> };

/** A state being changed. It copies a collection on the first write to it, so the original is never touched. */
export class Draft<G extends Game = Game> {
  readonly before: State<G>;
  state: State<G>;
  private readonly copies: Copies<G> = {};
  private readonly touched = new Map<Collection, Set<string>>();

  constructor(state: State<G>) {
    this.before = state;
    this.state = state;
  }

  put<C extends Collection>(collection: C, record: Records<G>[C]): void {
    this.writable(collection, record.id).set(record.id, record);
  }

  drop(collection: Collection, id: string): void {
    this.writable(collection, id).delete(id);
  }

  /** Makes the next write copy the collection again, so that what was worked out from it can be cached. */
  seal(collection: Collection): void {
    delete this.copies[collection];
  }

  changes(): Change[] {
    const changes: Change[] = [];
    for (const [collection, ids] of this.touched) {
      for (const id of ids) {
        const change = changeOf(collection, id, this.before[collection].get(id), this.state[collection].get(id));
        if (change) changes.push(change);
      }
    }
    return changes;
  }

  private writable<C extends Collection>(collection: C, id: string): Map<string, Records<G>[C]> {
    this.touched.set(collection, (this.touched.get(collection) ?? new Set<string>()).add(id));
    const copies: { [K in C]?: Map<string, Records<G>[K]> } = this.copies;
    const existing = copies[collection];
    if (existing) return existing;
    const copy = new Map(this.state[collection]);
    copies[collection] = copy;
    this.state = { ...this.state, [collection]: copy };
    return copy;
  }
}

/** Every record that differs between two states. */
export function changesBetween(before: State, after: State): Change[] {
  return collectionSchema.options.flatMap((collection) =>
    [...new Set([...before[collection].keys(), ...after[collection].keys()])].flatMap(
      (id) => changeOf(collection, id, before[collection].get(id), after[collection].get(id)) ?? [],
    ),
  );
}

/** Makes one side of a change true. */
export function restore<C extends Collection>(draft: Draft, change: Change<C>, side: "before" | "after"): void {
  const record = recordOn<Records[C]>(side, change, draft.state[change.collection].get(change.id));
  if (record) draft.put(change.collection, record);
  else draft.drop(change.collection, change.id);
}

export function applyChanges(state: State, changes: Iterable<Change>): State {
  const draft = new Draft(state);
  for (const change of changes) restore(draft, change, "after");
  return draft.state;
}
