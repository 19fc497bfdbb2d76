import { z } from "zod";
import { limits } from "../limits.ts";
import { itemSchema } from "../protocol/gear.ts";
import { isSameJson } from "../protocol/plain-json.ts";
import { concerning, type Refusal, refuse } from "../refusal.ts";
import { idSchema, nameSchema } from "../validation.ts";
import { capitalised, plural } from "../wording.ts";
import { creatureSchema, type Fault, faultsAgainst, faultsOf, type Rules } from "./creature.ts";
import { type Field, fieldsOf, isValues, type Values } from "./fields.ts";

const format = "affray-library";
const version = 1;
const mostInLibrary = 2_000;
const mostNotes = 20;

export const notALibrary = refuse("invalid", "That file is not an Affray library, or it is damaged.");

export function base64Of(dataUrl: string): string {
  return dataUrl.slice(dataUrl.indexOf(",") + 1);
}

const pictureSchema = z
  .string()
  .max(500_000)
  .refine((url) => /^data:image\/(png|jpeg|webp);base64,/.test(url) && z.base64().safeParse(base64Of(url)).success, {
    error: "must be a PNG, JPEG or WebP image",
  });

const keptCreatureSchema = creatureSchema.extend({ picture: pictureSchema.optional() });
export type KeptCreature = z.infer<typeof keptCreatureSchema>;

const deepest = 8;

function sizeOf(value: unknown, depth: number): number {
  if (typeof value !== "object" || value === null) return String(value).length + 1;
  if (depth > deepest) return Infinity;
  return Object.values(value).reduce((sum: number, each) => sum + sizeOf(each, depth + 1), 1);
}

/** Apart from its picture, a creature has to fit in a command. */
const smallSchema = z
  .unknown()
  .refine((kept) => sizeOf(isValues(kept) ? { ...kept, picture: 0 } : kept, 0) <= limits.commandBytes, {
    error: `may be at most ${limits.commandBytes / 1024} KB, and ${deepest} levels deep`,
    params: { limit: true },
  });

const fileSchema = z.strictObject({
  format: z.literal(format),
  version: z.literal(version),
  ruleset: idSchema,
  creatures: z.array(z.unknown()).max(mostInLibrary).default([]),
  weapons: z.array(z.unknown()).max(mostInLibrary).default([]),
});
const creatureEntrySchema = smallSchema.pipe(keptCreatureSchema);
const weaponEntrySchema = smallSchema.pipe(z.looseObject({ name: nameSchema }));

export interface Contents {
  creatures: KeptCreature[];
  weapons: Values[];
}

/** The creatures and weapons of one game that a GM carries between tables. */
export type Library = Omit<z.infer<typeof fileSchema>, keyof Contents> & Contents;

export function emptyLibrary(ruleset: string): Library {
  return { format, version, ruleset, creatures: [], weapons: [] };
}

/** Reads parsed JSON as a library for a game. An entry that is damaged is left out, with a note. */
export function readLibrary(
  input: unknown,
  ruleset: Pick<Rules["ruleset"], "id" | "name">,
): { library: Library; notes: string[] } | Refusal {
  if (!isValues(input) || input.format !== format) return notALibrary;
  if (typeof input.version === "number" && input.version > version) {
    return refuse("invalid", `That library is version ${input.version}, and this Affray reads version ${version}.`);
  }
  const [fault] = faultsAgainst(fileSchema, input);
  if (fault) return refusalOf("That library cannot be read", fault);
  const file = fileSchema.parse(input);
  if (file.ruleset !== ruleset.id) {
    return refuse("invalid", `That library is for the game "${file.ruleset}", and this table plays ${ruleset.name}.`);
  }
  const skipped: Refusal[] = [];
  const readAll = <Entry>(noun: string, schema: z.ZodType<Entry>, entries: unknown[]): Entry[] =>
    entries.flatMap((entry, index) => {
      const [fault] = faultsAgainst(schema, entry);
      if (!fault) return [schema.parse(entry)];
      const name = nameSchema.safeParse(isValues(entry) && entry.name).data;
      skipped.push(refusalOf(name ?? `${noun} ${index + 1}`, fault));
      return [];
    });
  const creatures = readAll("creature", creatureEntrySchema, file.creatures);
  const weapons = readAll("weapon", weaponEntrySchema, file.weapons);
  return { library: { ...file, creatures, weapons }, notes: notesOnSkipped(skipped) };
}

export function notesOnSkipped(skipped: readonly Refusal[]): string[] {
  const notes = skipped.slice(0, mostNotes).map(({ error }) => `Skipped ${error.message}`);
  return skipped.length > mostNotes ? [...notes, `Skipped ${skipped.length - mostNotes} more.`] : notes;
}

/** Says where a fault is as the form labels it: "Ghoul, Weapon 2, Profile". */
function refusalOf(subject: string, { path, code, message }: Fault, fields: readonly Field[] = []): Refusal {
  const labels: string[] = [];
  for (const step of path) {
    const field = fields.find(({ key }) => key === step);
    if (/^\d+$/.test(step)) labels.push(`${labels.pop()?.replace(/s$/, "")} ${Number(step) + 1}`);
    else if (step !== "sheet" || path.length === 1) labels.push(field?.title ?? capitalised(step));
  }
  return concerning([subject, ...labels].join(", "), refuse(code, message));
}

/** Why a kept creature would not work at a table. It may well work at another, with other house rules. */
export function checkCreature(rules: Rules, { picture: _, ...creature }: KeptCreature): Refusal | undefined {
  const [fault] = faultsOf(rules, creature);
  if (!fault) return undefined;
  const { sheetSchema, weaponSchema } = rules.ruleset;
  const [part] = fault.path;
  const schema = part === "sheet" ? sheetSchema : part === "weapons" ? weaponSchema : itemSchema;
  return refusalOf(creature.name, fault, fieldsOf(schema));
}

/** Refuses a library that has creatures, but none that would work at a table. */
export function checkLibrary(rules: Rules, { creatures }: Library): Refusal | undefined {
  const [first] = creatures;
  return first && creatures.every((each) => checkCreature(rules, each)) ? checkCreature(rules, first) : undefined;
}

function nameKey({ name }: Values): string {
  return String(name).normalize("NFKC").toLowerCase().replace(/\s+/g, " ");
}

/** Those of `entries` that `others` has no exact copy of. */
function notIn<Entry extends Values>(entries: readonly Entry[], others: readonly Entry[]): Entry[] {
  return entries.filter((entry) => !others.some((other) => other.name === entry.name && isSameJson(other, entry)));
}

/** The kept entries that a newcomer has the name of, and differs from. */
function outdated<Entry extends Values>(kept: readonly Entry[], more: readonly Entry[]): Entry[] {
  const names = new Set(notIn(more, kept).map(nameKey));
  return notIn(kept, more).filter((entry) => names.has(nameKey(entry)));
}

/** The names of the entries that would be lost if these additions replaced their namesakes. */
export function namesakesIn(library: Contents, more: Contents): string[] {
  const lost = [...outdated(library.creatures, more.creatures), ...outdated(library.weapons, more.weapons)];
  return lost.map(({ name }) => String(name));
}

export type Namesakes = "replace" | "keep";

/** A library with more in it, in order of name. What it already holds is not added twice. */
export function addToLibrary(library: Library, more: Contents, namesakes: Namesakes): Library | Refusal {
  const joined = <Entry extends Values>(kept: Entry[], added: Entry[]): Entry[] => {
    const staying = namesakes === "keep" ? kept : notIn(kept, outdated(kept, added));
    return [...staying, ...notIn(added, staying)].sort((a, b) => String(a.name).localeCompare(String(b.name)));
  };
  const [creatures, weapons] = [joined(library.creatures, more.creatures), joined(library.weapons, more.weapons)];
  if (Math.max(creatures.length, weapons.length) <= mostInLibrary) return { ...library, creatures, weapons };
  return refuse("too-large", `A library may hold at most ${plural(mostInLibrary, "creature")}, and as many weapons.`);
}
