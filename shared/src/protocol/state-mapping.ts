// Between a view and the room's state. Each field is matched by name, so a new one needs nothing here.
import { MapSchema, Metadata } from "@colyseus/schema";
import { type Region, tilesOf, union } from "../board/region.ts";
import { onceFor } from "../once-for.ts";
import type { LogEntry } from "./log.ts";
import { isSameJson } from "./plain-json.ts";
import { RoomState } from "./room-state.ts";
import {
  changedRegion,
  recordOf,
  type SquaresChange,
  squaresFields,
  tableViewSchema,
  type View,
  type ViewChange,
  viewSchema,
} from "./view.ts";

/** A view's fields that the state holds as several: the name of each part's. */
const spreadFields: Record<string, Record<string, string>> = {
  at: { 0: "x", 1: "y" },
  board: { width: "width", height: "height" },
  apparent: { value: "apparentValue", max: "apparentMax" },
};

/** What is needed of a zod schema. */
interface ViewType {
  def: { type: string; innerType?: ViewType; valueType?: ViewType; shape?: Record<string, ViewType> };
}

type StateClass = new () => object;
type StateType = string | StateClass | { map: StateType };

/** Between a value in a view and what the state holds for it. */
interface Mapping {
  /** Changes `held` in place where it can, so that the patch has only what differs. `names` limits it to those fields. */
  write(value: unknown, held: unknown, names?: Iterable<string>): unknown;
  read(held: unknown, previous: unknown): unknown;
}

/** A field of a view's object, within the instance that holds that object. */
interface Field {
  mapping?: Mapping;
  write(instance: object, value: unknown): void;
  read(instance: object, previous: unknown): unknown;
}

const plain: Mapping = {
  // The encoder writes half of a surrogate pair longer than its stated length, which garbles all that follows.
  write: (value) => (typeof value === "string" ? value.toWellFormed() : value),
  read: (held) => held,
};

const noSquares = "[]";

const jsonText: Mapping = { write: (value) => JSON.stringify(value), read: (held: string) => JSON.parse(held) };

const tiles: Mapping = {
  write(region: Region, held: MapSchema<string> = new MapSchema()) {
    const wanted = tilesOf(region);
    for (const key of new Set([...held.keys(), ...wanted.keys()]))
      writeTile(held, key, JSON.stringify(wanted.get(key) ?? []));
    return held;
  },
  read: (held: MapSchema<string>) => union(Array.from(held.values(), (tile) => JSON.parse(tile))),
};

function writeTile(held: MapSchema<string>, key: string, text: string): void {
  if (text !== noSquares) held.set(key, text);
  else if (held.has(key)) held.delete(key);
}

/** Most audiences get the same change to the same tiles, so each tile's new text is worked out once. */
const tileChangesOf = onceFor(({ added, removed }: SquaresChange) =>
  squaresFields.flatMap((field) => {
    const [gained, lost] = [tilesOf(added[field] ?? []), tilesOf(removed[field] ?? [])];
    const keys = new Set([...gained.keys(), ...lost.keys()]);
    return Array.from(keys, (key) => ({ field, key, gained: gained.get(key), lost: lost.get(key), was: "", is: "" }));
  }),
);

function writeSquares({ scenes }: RoomState, change: SquaresChange): void {
  for (const tile of tileChangesOf(change)) {
    const held = scenes.get(keyOfId(change.id))?.[tile.field];
    if (!held) continue;
    const was = held.get(tile.key) ?? noSquares;
    if (was !== tile.was)
      [tile.was, tile.is] = [was, JSON.stringify(changedRegion(JSON.parse(was), tile.gained, tile.lost))];
    writeTile(held, tile.key, tile.is);
  }
}

class ObjectMapping<Value extends object> implements Mapping {
  readonly #stateClass: StateClass;
  readonly fields: ReadonlyMap<string, Field>;

  constructor(shape: Record<string, ViewType>, stateClass: StateClass) {
    const stateTypes: Record<string, StateType> = Metadata.getFields(stateClass);
    this.#stateClass = stateClass;
    this.fields = new Map(Object.entries(shape).map(([name, type]) => [name, fieldOf(name, type, stateTypes[name])]));
  }

  write(value: object, held = new this.#stateClass(), names: Iterable<string> = this.fields.keys()): object {
    for (const name of names) this.fields.get(name)?.write(held, Reflect.get(value, name));
    return held;
  }

  read(held: object, previous: Value | null | undefined): Value {
    const value: Value = Object.create(Object.prototype);
    for (const [name, field] of this.fields) {
      const before = previous && Reflect.get(previous, name);
      const part = reused(field.read(held, before), before);
      if (part !== undefined) Reflect.set(value, name, part);
    }
    return value;
  }
}

class RecordMapping implements Mapping {
  readonly #item: Mapping;

  constructor(item: Mapping) {
    this.#item = item;
  }

  write(records: Record<string, unknown>, held: MapSchema<unknown> = new MapSchema()): unknown {
    for (const key of held.keys()) if (!Object.hasOwn(records, idOfKey(key))) held.delete(key);
    for (const [id, value] of Object.entries(records)) this.writeOne(held, id, value);
    return held;
  }

  writeOne(held: MapSchema<unknown>, id: string, value: unknown, names?: Iterable<string>): void {
    const key = keyOfId(id);
    if (value === null) held.delete(key);
    else held.set(key, this.#item.write(value, held.get(key), names));
  }

  read(held: MapSchema<unknown>, previous: Record<string, unknown> | null | undefined): unknown {
    return Object.fromEntries(
      Array.from(held, ([key, item]) => {
        const before = previous && recordOf(previous, idOfKey(key));
        return [idOfKey(key), reused(this.#item.read(item, before), before)];
      }),
    );
  }
}

function mappingOf(name: string, { def }: ViewType, stateType: StateType | undefined): Mapping {
  if (def.innerType) return mappingOf(name, def.innerType, stateType);
  if (def.shape && typeof stateType === "function") return new ObjectMapping(def.shape, stateType);
  if (def.valueType && typeof stateType === "object")
    return new RecordMapping(mappingOf(name, def.valueType, stateType.map));
  if (def.type === "array" && typeof stateType === "object") return tiles;
  if (typeof stateType !== "string") throw new Error(`room-state.ts has no field that can hold the view's "${name}".`);
  return stateType !== "string" || def.type === "string" || def.type === "enum" ? plain : jsonText;
}

function fieldOf(name: string, type: ViewType, stateType: StateType | undefined): Field {
  const parts = stateType === undefined && spreadFields[name];
  if (parts) return spreadField(Object.entries(parts));
  const mapping = mappingOf(name, type, stateType);
  const absent = type.def.type === "nullable" ? null : undefined;
  return {
    mapping,
    write(instance, value) {
      const isAbsent = value === undefined || value === null;
      Reflect.set(instance, name, isAbsent ? undefined : mapping.write(value, Reflect.get(instance, name)));
    },
    read(instance, previous) {
      const held: unknown = Reflect.get(instance, name);
      return held === undefined ? absent : mapping.read(held, previous);
    },
  };
}

function spreadField(parts: [string, string][]): Field {
  return {
    write(instance, value: Record<string, unknown> | null | undefined) {
      for (const [part, name] of parts) Reflect.set(instance, name, value?.[part]);
    },
    read(instance) {
      const value = Object.fromEntries(parts.map(([part, name]) => [part, Reflect.get(instance, name)]));
      if (Object.values(value).includes(undefined)) return undefined;
      return 0 in value ? Object.values(value) : value;
    },
  };
}

function reused(value: unknown, previous: unknown): unknown {
  return isSameJson(value, previous) ? previous : value;
}

/** A MapSchema breaks on a key such as `__proto__`. Such an id, and one that starts with "$", gets a "$" in front. */
function keyOfId(id: string): string {
  return (id in Object.prototype || id.startsWith("$") ? `$${id}` : id).toWellFormed();
}

function idOfKey(key: string): string {
  return key.startsWith("$") ? key.slice(1) : key;
}

const room = new ObjectMapping<View>(viewSchema.shape, RoomState);
const tableFields = Object.keys(tableViewSchema.shape);

export function writeView(state: RoomState, view: View): void {
  room.write(view, state);
}

/** The others, such as walls and settings, have calls of their own, and their changes travel in entries. */
export function isInState({ collection }: ViewChange): boolean {
  return collection === "table" || collection === "squares" || collection in viewSchema.shape;
}

export function writeEntry(state: RoomState, { seq, changes }: LogEntry): void {
  state.seq = seq;
  for (const change of changes) {
    if (change.collection === "squares") {
      writeSquares(state, change);
      continue;
    }
    if (change.collection === "table") room.write(change.value, state, tableFields);
    const mapping = room.fields.get(change.collection)?.mapping;
    if (!(mapping instanceof RecordMapping)) continue;
    const records: MapSchema<unknown> = Reflect.get(state, change.collection);
    if ("fields" in change) mapping.writeOne(records, change.id, change.fields, Object.keys(change.fields));
    else mapping.writeOne(records, change.id, change.value);
  }
}

/** What has not changed since `previous` stays the same object. */
export function readView(state: RoomState, previous?: View): View {
  return room.read(state, previous);
}
