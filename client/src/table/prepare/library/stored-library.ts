import { faultsAgainst, withIds } from "@affray/shared/forms/creature";
import type { Values } from "@affray/shared/forms/fields";
import {
  addToLibrary,
  base64Of,
  type Contents,
  emptyLibrary,
  type KeptCreature,
  type Library,
  type Namesakes,
  namesakesIn,
  notALibrary,
  readLibrary,
} from "@affray/shared/forms/library";
import { haveSameStats, kindOf } from "@affray/shared/forms/names";
import type { PictureAnswer } from "@affray/shared/protocol/uploads";
import type { CombatantView } from "@affray/shared/protocol/view";
import { isRefusal, type Refusal, refuse } from "@affray/shared/refusal";
import { plural } from "@affray/shared/wording";
import { signal } from "@preact/signals";
import { get, update } from "idb-keyval";
import { useEffect } from "preact/hooks";
import { type Table, useTable } from "../../table.ts";
import { askWhich } from "../confirmation.tsx";
import type { Outcome } from "../outcome.tsx";
import { type Recruit, recruitOf } from "../spawning.ts";
import { filesOf } from "../uploading.ts";

// Each game has one library in a browser, which all its tables share.

const latest = signal<Library | undefined>(undefined);

function keyOf({ ruleset }: Table): string {
  return `affray:library:${ruleset.id}`;
}

async function reload(table: Table): Promise<void> {
  latest.value = await get<Library>(keyOf(table));
}

export function useLibrary(): Library {
  const table = useTable();
  useEffect(() => void Promise.allSettled([reload(table)]), [table]);
  return latest.value ?? emptyLibrary(table.ruleset.id);
}

/** Changes the library as it is stored, which another tab may have added to. */
export async function changeLibrary(
  table: Table,
  change: (library: Library) => Library | Refusal,
): Promise<Refusal | undefined> {
  let refusal: Refusal | undefined;
  try {
    await update<Library>(keyOf(table), (stored = emptyLibrary(table.ruleset.id)) => {
      const changed = change(stored);
      if (!isRefusal(changed)) return changed;
      refusal = changed;
      return stored;
    });
    await reload(table);
    return refusal;
  } catch {
    return refuse("unavailable", "This browser would not store the library. Its storage may be full or blocked.");
  }
}

const mostNamed = 5;

function askAbout(names: readonly string[]): Promise<Namesakes | undefined> {
  const more = names.length > mostNamed ? [`${names.length - mostNamed} more`] : [];
  const list = new Intl.ListFormat("en").format([...names.slice(0, mostNamed), ...more]);
  return askWhich<Namesakes>("Update your library?", `It already has ${list}, with other details.`, [
    { label: "Keep both", answer: "keep" },
    { label: "Replace", answer: "replace" },
  ]);
}

/** Adds to the library, and asks first if that could replace anything. */
async function shelve(table: Table, contents: Contents, done: string): Promise<Outcome> {
  // A form leaves undefined in its empty fields, which a saved file would not have.
  const more: Contents = JSON.parse(JSON.stringify(contents));
  await Promise.allSettled([reload(table)]);
  const names = latest.value ? namesakesIn(latest.value, more) : [];
  const namesakes = names.length > 0 ? await askAbout(names) : "keep";
  if (!namesakes) return refuse("conflict", "Your library is as it was.");
  return (await changeLibrary(table, (library) => addToLibrary(library, more, namesakes))) ?? done;
}

function dataUrlOf(blob: Blob): Promise<string> {
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.readAsDataURL(blob);
  });
}

export async function shelveCreatures(table: Table, recruits: readonly Recruit[]): Promise<Outcome> {
  const creatures: KeptCreature[] = [];
  const { sheetSchema, crew } = table.ruleset;
  for (const { picture: id, ...creature } of recruits) {
    const blob = id === undefined ? undefined : await filesOf(table).image(id);
    if (isRefusal(blob)) return blob;
    const sheet = crew?.with(sheetSchema.parse(creature.sheet), []) ?? creature.sheet;
    creatures.push({ ...creature, sheet, picture: blob && (await dataUrlOf(blob)) });
  }
  const [only, second] = creatures;
  return shelve(
    table,
    { creatures, weapons: [] },
    `${only && !second ? `${only.name} is` : "They are"} in your library.`,
  );
}

/** Keeps one of each kind among some combatants of this board: a hidden one, if there is a choice. */
export function shelveCombatants(table: Table, combatants: readonly CombatantView[]): Promise<Outcome> {
  const onBoard = table.combatants.value.map(recruitOf);
  const kinds: Recruit[] = [];
  for (const recruit of combatants.map(recruitOf).sort((a, b) => Number(b.hidden ?? 0) - Number(a.hidden ?? 0))) {
    const name = kindOf(recruit, onBoard);
    if (!kinds.some((kind) => kind.name === name && haveSameStats(kind, recruit))) kinds.push({ ...recruit, name });
  }
  return shelveCreatures(table, kinds);
}

export async function shelveWeapon(table: Table, { id: _, ...weapon }: Values): Promise<Outcome> {
  if (faultsAgainst(table.ruleset.weaponSchema, withIds([weapon])[0]).length > 0) {
    return refuse("invalid", "Fill in the weapon before you keep it.");
  }
  return shelve(table, { creatures: [], weapons: [weapon] }, `${weapon.name} is in your library.`);
}

/** Makes a kept creature's picture one of this table's images. */
export function uploadKeptPicture(table: Table, picture: string): Promise<PictureAnswer | Refusal> {
  const bytes = Uint8Array.from(atob(base64Of(picture)), (byte) => byte.charCodeAt(0));
  return filesOf(table).uploadPicture(new Blob([bytes]));
}

/** Adds a library file to this browser's library, which serves tables with other house rules too. */
export async function loadLibrary(table: Table, file: Blob): Promise<{ outcome: Outcome; notes?: string[] }> {
  const read = await new Response(file).json().then(
    (json: unknown) => readLibrary(json, table.ruleset),
    () => notALibrary,
  );
  if (isRefusal(read)) return { outcome: read };
  const { library, notes } = read;
  const done = `Loaded ${plural(library.creatures.length, "creature")} and ${plural(library.weapons.length, "weapon")}.`;
  return { outcome: await shelve(table, library, done), notes };
}
