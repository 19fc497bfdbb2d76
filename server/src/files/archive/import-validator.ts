import { isDeepStrictEqual } from "node:util";
import { outside, tilesOf } from "@affray/shared/board/region";
import { countsAfter, entrySchema, type Head } from "@affray/shared/engine/entry";
import { isDisclosure } from "@affray/shared/engine/preparation";
import { limits } from "@affray/shared/limits";
import { type Collection, collectionSchema, type Records, recordSchemas } from "@affray/shared/state/records";
import { promptOf, type Snapshot, type State, snapshotOf, stateOf } from "@affray/shared/state/state";
import { gm, playerIn } from "@affray/shared/visibility/audience";
import { checkFoggedWalls } from "@affray/shared/visibility/fogged-walls";
import { valueFor } from "@affray/shared/visibility/per-audience";
import { encode, foundingSchema } from "../../store/documents.ts";
import { retryKeyOf } from "../../store/journal.ts";
import type { NewEntry } from "../../store/store.ts";
import { damaged, shaped } from "./container.ts";
import type { Kit } from "./kits.ts";

const mostTiles = limits.scenes * tilesOf(outside([], { width: limits.boardSide, height: limits.boardSide })).size;

type Maps<Of = Records> = { [C in keyof Of]: Map<string, Of[C]> };

/**
 * A room's past, taken in one entry at a time. Undo can return to any state along the way, so each must hold together,
 * and not just the last.
 */
export class ImportValidator {
  readonly ruleset: string;
  /** What only the ruleset can judge, as JSON, each distinct one once. */
  readonly #kits = new Set<string>();
  readonly #state: Maps = emptyMaps();
  /** The same records just as the file has them, for comparing with what an entry says was there. */
  readonly #asWritten = new Map<string, object>();
  #head: Head;
  #shown: Snapshot | null;

  constructor(founding: unknown) {
    const where = "the opening state";
    const { ruleset, head, shown } = shaped(foundingSchema, founding, where);
    const fault = shown && faultIn(stateOf(shown), true);
    if (fault) throw damaged(`in what the players were first shown, ${fault}`);
    const { gm: logged, public: told, extra } = head.counts;
    if (Math.max(logged, told + Math.max(0, ...Object.values(extra))) > head.seq)
      throw damaged(`${where} miscounts the logs`);
    this.ruleset = ruleset;
    this.#head = head;
    this.#shown = shown;
    for (const collection of collectionSchema.options) {
      for (const record of Object(founding).opening[collection]) this.#put(collection, record, where);
    }
    this.#checkWhole(where, true);
  }

  get seq(): number {
    return this.#head.seq;
  }

  /** The kits that have come since the last call. */
  takeKits(): string[] {
    const kits = [...this.#kits];
    this.#kits.clear();
    return kits;
  }

  get snapshot(): string {
    return encode("snapshot", { state: snapshotOf(this.#state), head: this.#head, shown: this.#shown });
  }

  takeIn(value: unknown, document: string): NewEntry {
    const seq = this.#head.seq + 1;
    const where = `entry ${seq}`;
    const { sender, command, changes, projection, head, beneath, ...entry } = shaped(entrySchema, value, where);
    if (entry.seq !== seq || head.seq !== seq) throw damaged(`${where} is missing`);

    const { heading } = projection;
    const seats = [...Object.keys(heading.seats ?? {}), sender].filter((seat) => seat !== "gm");
    const viewers = [...(isDisclosure({ command, changes }) ? [] : [gm]), ...seats.map(playerIn)];
    if (!viewers.every((member) => valueFor(heading, member)))
      throw damaged(`${where} lacks what one of its viewers saw`);
    if (!isDeepStrictEqual(head.counts, countsAfter(this.#head.counts, projection)))
      throw damaged(`${where} miscounts the logs`);
    if (
      [head.undo, head.redo, beneath].some(
        (pointer) => pointer && Math.max(pointer.reverses, pointer.original) > head.counts.gm,
      )
    )
      throw damaged(`${where} would undo an entry that comes after it`);

    if (new Set(changes.map(({ collection, id }) => `${collection} ${id}`)).size < changes.length)
      throw damaged(`${where} changes a record twice`);
    this.#shown = head.withheld ? (this.#shown ?? snapshotOf(this.#state)) : null;
    for (const change of changes) {
      const { collection, id } = change;
      const current = this.#asWritten.get(`${collection} ${id}`);
      if (!followsFrom(current, change)) throw damaged(`${where} does not follow from the entries before it`);
      if (change.after === null) {
        this.#state[collection].delete(id);
        this.#asWritten.delete(`${collection} ${id}`);
      } else if (this.#put(collection, { ...current, ...change.after }, where) !== id) {
        throw damaged(`${where} gives a record two ids`);
      }
    }
    const touchesWalls = changes.some(({ collection }) => ["walls", "lights", "scenes"].includes(collection));
    if (changes.length > 0) this.#checkWhole(where, touchesWalls);

    this.#head = head;
    return { seq, key: retryKeyOf(sender, command), document };
  }

  #put<C extends Collection>(collection: C, written: unknown, where: string): string {
    const record: Records[C] = shaped(recordSchemas[collection], written, `the ${collection} of ${where}`);
    if (!hasFieldsOf(record, written)) throw damaged(`one of the ${collection} of ${where} lacks a field`);
    this.#state[collection].set(record.id, record);
    this.#asWritten.set(`${collection} ${record.id}`, Object(written));
    const kit = kitOf(record);
    if (kit) this.#kits.add(JSON.stringify(kit));
    return record.id;
  }

  #checkWhole(where: string, withWalls: boolean): void {
    const fault = faultIn(this.#state, withWalls);
    if (fault) throw damaged(`after ${where}, ${fault}`);
  }
}

/** A schema fills in defaults, but a room reads a stored record just as it was written. */
function hasFieldsOf(parsed: unknown, written: unknown): boolean {
  if (parsed === written || typeof parsed !== "object" || parsed === null) return true;
  const fields: Record<string, unknown> = Object(written);
  return Object.entries(parsed).every(([key, value]) => key in fields && hasFieldsOf(value, fields[key]));
}

/** Whether undoing the change would bring back just what is there now. */
function followsFrom(
  current: object | undefined,
  { before, after }: Record<"before" | "after", object | null>,
): boolean {
  if (!before || !after) return isDeepStrictEqual(before, current ?? null);
  return isDeepStrictEqual({ ...current, ...after, ...before }, current);
}

function emptyMaps(): Maps {
  return {
    table: new Map(),
    clock: new Map(),
    pause: new Map(),
    scenes: new Map(),
    combatants: new Map(),
    clouds: new Map(),
    walls: new Map(),
    drawings: new Map(),
    handouts: new Map(),
    requests: new Map(),
    prompts: new Map(),
    lights: new Map(),
    sight: new Map(),
    remembered: new Map(),
  };
}

function kitOf(record: Records[Collection]): Kit | undefined {
  if ("settings" in record) return { settings: record.settings };
  if ("sheet" in record) return { sheet: record.sheet, weapons: record.weapons, pools: Object.keys(record.pools) };
}

/** What the rules take for granted of a state. */
function faultIn(state: State, withWalls: boolean): string | undefined {
  const { scenes, combatants, clouds, walls, lights, remembered } = state;
  const [table, clock] = [state.table.get("table"), state.clock.get("clock")];
  if (!table || !clock) return "the table or its turn order is missing";
  if (!scenes.has(table.liveScene)) return "the live scene is missing";
  for (const collection of ["combatants", "clouds", "walls", "lights", "scenes"] as const) {
    if (state[collection].size > limits[collection]) return `there are more than ${limits[collection]} ${collection}`;
  }
  if (Math.max(state.sight.size, remembered.size) > mostTiles)
    return "more is in sight or explored than its scenes could hold";
  for (const placed of [combatants, clouds, ...(withWalls ? [walls, lights, remembered] : [])]) {
    for (const { scene } of placed.values()) if (!scenes.has(scene)) return "something is on a scene that is missing";
  }
  if (withWalls && checkFoggedWalls(state)) return "the walls under fog are too long";
  for (const { aboard } of combatants.values()) {
    if (aboard !== null && combatants.get(aboard)?.aboard !== null) return "a combatant rides in no vehicle";
  }
  const prompt = promptOf(state);
  if (state.prompts.size > 1) return "the table waits for two prompts";
  if (prompt && combatants.get(prompt.actor)?.scene !== table.liveScene) return "the table waits for nobody";
  const { round, slots, current } = clock;
  const ordered = slots.flatMap(({ combatant }) => combatant ?? []);
  if (!ordered.every((id) => combatants.has(id))) return "the turn order names a combatant that is missing";
  if (new Set(ordered).size < ordered.length || new Set(slots.map(({ id }) => id)).size < slots.length)
    return "the turn order has a place twice";
  if (current !== null && (round === 0 || !slots.some(({ id }) => id === current))) return "the turn is nobody's";
}
