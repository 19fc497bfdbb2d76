import { faultsAgainst, withIds } from "@affray/shared/forms/creature";
import type { Values } from "@affray/shared/forms/fields";
import {
  base64Of,
  checkLibrary,
  emptyLibrary,
  type KeptCreature,
  type Library,
  mostInLibrary,
  readLibrary,
} from "@affray/shared/forms/library";
import { isSameJson } from "@affray/shared/protocol/plain-json";
import { isRefusal, type Refusal, refuse } from "@affray/shared/refusal";
import { plural } from "@affray/shared/wording";
import { signal } from "@preact/signals";
import { get, update } from "idb-keyval";
import { useEffect } from "preact/hooks";
import { type Table, useTable } from "../../table.ts";
import type { Recruit } from "../enlisting.ts";
import type { Outcome } from "../outcome.tsx";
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
  change: (library: Library) => Partial<Library>,
): Promise<Refusal | undefined> {
  const byName = (a: Values, b: Values): number => String(a.name).localeCompare(String(b.name));
  let refusal: Refusal | undefined;
  try {
    await update<Library>(keyOf(table), (stored = emptyLibrary(table.ruleset.id)) => {
      const { creatures = stored.creatures, weapons = stored.weapons } = change(stored);
      if (Math.max(creatures.length, weapons.length) <= mostInLibrary) {
        return { ...stored, creatures: creatures.toSorted(byName), weapons: weapons.toSorted(byName) };
      }
      refusal = refuse(
        "too-large",
        `A library may hold at most ${plural(mostInLibrary, "creature")}, and as many weapons.`,
      );
      return stored;
    });
    await reload(table);
    return refusal;
  } catch (error) {
    return refuse("unavailable", `This browser would not store the library (${error}).`);
  }
}

/** Never overwrites: two that share a name but differ are both kept. */
function joined<Kept extends object>(kept: Kept[], more: Kept[]): Kept[] {
  const all = [...kept];
  for (const each of more) {
    const plain: Kept = JSON.parse(JSON.stringify(each));
    if (!all.some((other) => isSameJson(other, plain))) all.push(plain);
  }
  return all;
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
  for (const { picture: id, hidden: _, ...creature } of recruits) {
    const blob = id === undefined ? undefined : await filesOf(table).image(id);
    if (isRefusal(blob)) return blob;
    const sheet = crew?.with(sheetSchema.parse(creature.sheet), []) ?? creature.sheet;
    creatures.push({ ...creature, sheet, picture: blob && (await dataUrlOf(blob)) });
  }
  const refusal = await changeLibrary(table, (library) => ({ creatures: joined(library.creatures, creatures) }));
  const [only, second] = joined([], creatures);
  return refusal ?? `${only && !second ? `${only.name} is` : "They are"} in your library.`;
}

export async function shelveWeapon(table: Table, { id: _, ...weapon }: Values): Promise<Outcome> {
  if (faultsAgainst(table.ruleset.weaponSchema, withIds([weapon])[0]).length > 0) {
    return refuse("invalid", "Fill in the weapon before you keep it.");
  }
  const refusal = await changeLibrary(table, ({ weapons }) => ({ weapons: joined(weapons, [weapon]) }));
  return refusal ?? `${weapon.name} is in your library.`;
}

/** Makes a kept creature ready for this table, by uploading its picture. */
export async function unshelve(table: Table, { picture, ...creature }: KeptCreature): Promise<Recruit | Refusal> {
  if (picture === undefined) return creature;
  const bytes = Uint8Array.from(atob(base64Of(picture)), (byte) => byte.charCodeAt(0));
  const uploaded = await filesOf(table).uploadPicture(new Blob([bytes]));
  return isRefusal(uploaded) ? uploaded : { ...creature, picture: uploaded.id };
}

/** Adds a library file to this browser's library, or refuses all of it. */
export async function loadLibrary(table: Table, file: Blob): Promise<Outcome> {
  const { ruleset, settings } = table;
  const library = await new Response(file).json().then(
    (json: unknown) => readLibrary(json, ruleset),
    () => refuse("invalid", "That file is not an Affray library: it is not valid JSON."),
  );
  if (isRefusal(library)) return library;
  const refusal =
    checkLibrary({ ruleset, settings: settings.value }, library) ??
    (await changeLibrary(table, ({ creatures, weapons }) => ({
      creatures: joined(creatures, library.creatures),
      weapons: joined(weapons, library.weapons),
    })));
  return (
    refusal ?? `Loaded ${plural(library.creatures.length, "creature")} and ${plural(library.weapons.length, "weapon")}.`
  );
}
