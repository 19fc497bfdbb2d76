import { toKeep } from "@affray/shared/forms/abilities";
import { faultsAgainst } from "@affray/shared/forms/creature";
import type { Values } from "@affray/shared/forms/fields";
import { withIds } from "@affray/shared/forms/ids";
import { type Contents, emptyLibrary, type Library, libraryFileOf } from "@affray/shared/forms/library";
import { haveSameStats, kindOf } from "@affray/shared/forms/names";
import { changesFor, withNeeds } from "@affray/shared/forms/needs";
import { abilitySchema } from "@affray/shared/protocol/abilities";
import type { Namesakes } from "@affray/shared/protocol/library";
import { isSameJson } from "@affray/shared/protocol/plain-json";
import type { CombatantView } from "@affray/shared/protocol/view";
import { isRefusal, type Refusal, refuse } from "@affray/shared/refusal";
import { plural } from "@affray/shared/wording";
import { signal } from "@preact/signals";
import { type AdditionOptions, RoomLibrary } from "../../../connection/room-library.ts";
import { type Loaded, useLoaded } from "../../../design/loading.tsx";
import { byXhr } from "../../../design/xhr-courier.ts";
import { type Table, useTable } from "../../table.ts";
import { askWhich } from "../confirmation.tsx";
import type { Outcome } from "../outcome.tsx";
import { type Recruit, recruitOf } from "../spawning.ts";

export interface Report {
  outcome: Outcome;
  notes?: string[];
}

const latest = signal<Library | undefined>(undefined);

export function libraryAt({ api }: Table): RoomLibrary {
  return new RoomLibrary(api, byXhr);
}

async function reload(table: Table): Promise<Library | Refusal> {
  const library = await libraryAt(table).read();
  if (!isRefusal(library) && library.revision >= (latest.value?.revision ?? 0)) latest.value = library;
  return library;
}

/** Read afresh for each dialog that opens, since the GM may have changed it on another device. */
export function useLoadedLibrary(): Loaded<Library> {
  const table = useTable();
  const [loaded] = useLoaded(async () => (table.isGm ? reload(table) : emptyLibrary), [table]);
  return latest.value ?? loaded;
}

/** Empty until it has been read, and always for a player. */
export function useLibrary(): Library {
  const library = useLoadedLibrary();
  return library === undefined || isRefusal(library) ? emptyLibrary : library;
}

export async function removeFromLibrary(table: Table, list: keyof Contents, kept: Values): Promise<unknown> {
  const library = await reload(table);
  if (isRefusal(library)) return library;
  const index = library[list].findIndex((each) => isSameJson(each, kept));
  const removed = index < 0 ? undefined : await libraryAt(table).remove(list, index, library.revision);
  await reload(table);
  return removed;
}

/** Adds a library file to the table's library, and asks first if that could replace anything. */
export async function loadLibrary(table: Table, file: Blob, options: AdditionOptions = {}): Promise<Report> {
  const added = await libraryAt(table).add(file, options);
  if (!isRefusal(added)) {
    await reload(table);
    const abilities = added.abilities > 0 ? [plural(added.abilities, "ability", "abilities")] : [];
    const counts = [plural(added.creatures, "creature"), plural(added.weapons, "weapon"), ...abilities];
    return { outcome: `Loaded ${new Intl.ListFormat("en").format(counts)}.`, notes: added.notes };
  }
  if (added.error.code !== "conflict" || options.namesakes) return { outcome: added };
  const namesakes = await askWhich<Namesakes>("Update your library?", added.error.message, [
    { label: "Keep both", answer: "keep" },
    { label: "Replace", answer: "replace" },
  ]);
  if (!namesakes) return { outcome: refuse("conflict", "Your library is as it was.") };
  return loadLibrary(table, file, { ...options, namesakes });
}

export async function keepInLibrary(table: Table, contents: Partial<Contents>, done: string): Promise<Outcome> {
  const file = new Blob([JSON.stringify(libraryFileOf(table.ruleset.id, contents))]);
  const { outcome, notes = [] } = await loadLibrary(table, file);
  if (isRefusal(outcome)) return outcome;
  return notes.length > 0 ? refuse("invalid", notes.join(" ")) : done;
}

export function storeCreatures(table: Table, recruits: readonly Recruit[]): Promise<Outcome> {
  const { sheetSchema, crew } = table.ruleset;
  const settings = table.settings.value;
  const creatures = recruits.map(({ needs, ...recruit }) =>
    withNeeds(
      { ...recruit, sheet: crew?.with(sheetSchema.parse(recruit.sheet), []) ?? recruit.sheet },
      { ...settings, ...changesFor(settings, [{ needs }]) },
    ),
  );
  const [only, second] = creatures;
  return keepInLibrary(table, { creatures }, `${only && !second ? `${only.name} is` : "They are"} in your library.`);
}

/** Keeps one of each kind among some combatants of this board: a hidden one, if there is a choice. */
export function storeCombatants(table: Table, combatants: readonly CombatantView[]): Promise<Outcome> {
  const onBoard = table.combatants.value.map(recruitOf);
  const kinds: Recruit[] = [];
  for (const recruit of combatants.map(recruitOf).sort((a, b) => Number(b.hidden ?? 0) - Number(a.hidden ?? 0))) {
    const name = kindOf(recruit, onBoard);
    if (!kinds.some((kind) => kind.name === name && haveSameStats(kind, recruit))) kinds.push({ ...recruit, name });
  }
  return storeCreatures(table, kinds);
}

/** Keeps a weapon or an ability, with those of its owner's resources that it names. */
export async function storeGear(
  table: Table,
  list: "weapons" | "abilities",
  piece: Values,
  resources: readonly Values[],
): Promise<Outcome> {
  const [noun, schema] = list === "weapons" ? ["weapon", table.ruleset.weaponSchema] : ["ability", abilitySchema];
  if (faultsAgainst(schema, withIds([piece])[0]).length > 0) {
    return refuse("invalid", `Fill in the ${noun} before you keep it.`);
  }
  return keepInLibrary(table, { [list]: [toKeep(piece, resources)] }, `${piece.name} is in your library.`);
}
