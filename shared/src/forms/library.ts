import { z } from "zod";
import { limits } from "../limits.ts";
import { onceFor } from "../once-for.ts";
import { itemSchema } from "../protocol/gear.ts";
import { iconIn } from "../protocol/icons.ts";
import type { Namesakes } from "../protocol/library.ts";
import { isShallow } from "../protocol/plain-json.ts";
import { noteSchema } from "../protocol/table-talk.ts";
import { concerning, isRefusal, type Refusal, refuse } from "../refusal.ts";
import { idSchema, nameSchema } from "../validation.ts";
import { capitalised, plural } from "../wording.ts";
import { creatureSchema, type Fault, faultsAgainst, faultsOf, faultsOfSettings, type Rules } from "./creature.ts";
import { type Field, fieldsOf, isValues, type Values } from "./fields.ts";
import { changesFor, needsSchema } from "./needs.ts";

const format = "affray-library";
/** A rules file is a library file with the table's settings in it too. */
const rulesFormat = "affray-rules";
/** Of both. Version 1 had no abilities. */
const version = 2;
export const mostNotes = 20;

export const notALibrary = refuse("invalid", "That file is not an Affray library, or it is damaged.");
const notRules = refuse("invalid", "That file is neither a table's export nor a rules file, or it is damaged.");
const onlyALibrary = refuse(
  "invalid",
  "That file is a library, with no settings. Make a table, and load it there from Menu > Library.",
);
export const settingsLeftOut =
  "That is a rules file, and its settings were left out. To play with them, start a table from it on the front page.";

export function isDataUrl(picture: string): boolean {
  return /^data:image\/(png|jpeg|webp);base64,/.test(picture);
}

export function base64Of(dataUrl: string): string {
  return dataUrl.slice(dataUrl.indexOf(",") + 1);
}

/** A file carries an uploaded picture itself, where a table has its id. An icon is named in both. */
const pictureSchema = z
  .string()
  .max(500_000)
  .refine(
    (picture) =>
      isDataUrl(picture)
        ? z.base64().safeParse(base64Of(picture)).success
        : /^picture-\w{32}$/.test(picture) || iconIn(picture),
    {
      error: "must be a PNG, JPEG or WebP image, or an icon such as icon-wolf-head",
    },
  );

const keptCreatureSchema = creatureSchema.extend({
  picture: pictureSchema.optional(),
  notes: noteSchema.optional(),
  needs: needsSchema.optional(),
});
export type KeptCreature = z.infer<typeof keptCreatureSchema>;

/** An ability's steps lie within one another, and a command holds a creature some levels down. */
const deepest = limits.commandDepth - 4;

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

const listSchema = z.array(z.unknown()).max(limits.libraryEntries).default([]);
const fileSchema = z.strictObject({
  format: z.literal(format),
  version: z.int().min(1),
  ruleset: idSchema,
  creatures: listSchema,
  weapons: listSchema,
  abilities: listSchema,
});
const settingsSchema = z
  .record(z.string(), z.unknown())
  .refine((given) => isShallow(given, limits.commandDepth) && JSON.stringify(given).length <= limits.settingsBytes, {
    error: `may be at most ${limits.settingsBytes / 2 ** 20} MB, and ${limits.commandDepth} levels deep`,
    params: { limit: true },
  });
const rulesFileSchema = fileSchema.extend({ format: z.literal(rulesFormat), settings: settingsSchema });
const namedSchema = z.looseObject({ name: nameSchema });

const contentsSchema = z.object({
  creatures: z.array(keptCreatureSchema),
  weapons: z.array(namedSchema),
  abilities: z.array(namedSchema),
});

export interface Contents {
  creatures: KeptCreature[];
  weapons: Values[];
  abilities: Values[];
}

export const libraryListSchema = contentsSchema.keyof();
export const libraryLists = libraryListSchema.options;

export const librarySchema = contentsSchema.extend({ revision: z.int().min(0).describe("Goes up with each change") });
/** What a GM keeps at a table, to put on its boards. It is stored, so a change needs its step in migrations.ts. */
export type Library = Contents & { revision: number };

export const emptyLibrary: Library = { revision: 0, creatures: [], weapons: [], abilities: [] };

/** The JSON of a library file. */
export function libraryFileOf(ruleset: string, contents: Partial<Contents>): Values {
  return { format, version, ruleset, ...listsOf(contents) };
}

/** The JSON of a rules file. */
export function rulesFileOf(ruleset: string, settings: Values, contents: Partial<Contents>): Values {
  return { format: rulesFormat, version, ruleset, settings, ...listsOf(contents) };
}

function listsOf({ creatures, weapons, abilities }: Partial<Contents>): Values {
  return { creatures, weapons, abilities };
}

/** Reads parsed JSON as a library for a game. An entry that is damaged is left out, with a note. */
export function readLibrary(
  input: unknown,
  ruleset: Pick<Rules["ruleset"], "id" | "name">,
): { library: Contents; notes: string[] } | Refusal {
  if (!isValues(input) || (input.format !== format && input.format !== rulesFormat)) return notALibrary;
  const isRules = input.format === rulesFormat;
  const noun = isRules ? "rules file" : "library";
  const file = isRules ? readFile(noun, rulesFileSchema, input) : readFile(noun, fileSchema, input);
  if (isRefusal(file)) return file;
  if (file.ruleset !== ruleset.id) {
    return refuse("invalid", `That ${noun} is for the game "${file.ruleset}", and this table plays ${ruleset.name}.`);
  }
  const { library, notes } = readLists(file);
  return { library, notes: isRules ? [settingsLeftOut, ...notes] : notes };
}

/** Reads parsed JSON as a rules file, of whatever game. Only that game can judge the settings. */
export function readRules(
  input: unknown,
): { ruleset: string; settings: Values; library: Contents; notes: string[] } | Refusal {
  if (!isValues(input)) return notRules;
  if (input.format !== rulesFormat) return input.format === format ? onlyALibrary : notRules;
  const file = readFile("rules file", rulesFileSchema, input);
  return isRefusal(file) ? file : { ruleset: file.ruleset, settings: file.settings, ...readLists(file) };
}

function readFile<File>(noun: string, schema: z.ZodType<File>, input: Values): File | Refusal {
  if (typeof input.version === "number" && input.version > version) {
    return refuse("invalid", `That ${noun} is version ${input.version}, and this Affray reads up to ${version}.`);
  }
  const [fault] = faultsAgainst(schema, input);
  return fault ? refusalOf(`That ${noun} cannot be read`, fault) : schema.parse(input);
}

function readLists(file: Record<keyof Contents, unknown[]>): { library: Contents; notes: string[] } {
  const skipped: Refusal[] = [];
  const readAll = <Entry>(noun: string, schema: z.ZodType<Entry>, entries: unknown[]): Entry[] =>
    entries.flatMap((entry, index) => {
      const [fault] = faultsAgainst(schema, entry);
      if (!fault) return [schema.parse(entry)];
      const name = nameSchema.safeParse(isValues(entry) && entry.name).data;
      skipped.push(refusalOf(name ?? `${noun} ${index + 1}`, fault));
      return [];
    });
  const library = {
    creatures: readAll("creature", smallSchema.pipe(keptCreatureSchema), file.creatures),
    weapons: readAll("weapon", smallSchema.pipe(namedSchema), file.weapons),
    abilities: readAll("ability", smallSchema.pipe(namedSchema), file.abilities),
  };
  return { library, notes: notesOnSkipped(skipped) };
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

/** A table's rules as they will be once the creature has joined it. */
export function rulesWith(rules: Rules, creature: Pick<KeptCreature, "name" | "needs">): Rules | Refusal {
  const { ruleset } = rules;
  const changes = changesFor(rules.settings, [creature]);
  if (!changes) return rules;
  const settings = { ...rules.settings, ...changes };
  const [fault] = faultsOfSettings(ruleset, settings);
  if (fault)
    return refusalOf(
      `${creature.name} needs other settings`,
      { ...fault, path: fault.path.slice(0, 2) },
      fieldsOf(ruleset.settingsSchema),
    );
  return { ruleset, settings: ruleset.settingsSchema.parse(settings) };
}

export function checkSize(creature: KeptCreature): Refusal | undefined {
  const [fault] = faultsAgainst(smallSchema, creature);
  return fault && refusalOf(creature.name, fault);
}

/** Why a kept creature would not work at a table. It may well work at another, with other house rules. */
export function checkCreature(table: Rules, kept: KeptCreature): Refusal | undefined {
  const { picture: _, notes: __, needs: ___, ...creature } = kept;
  const rules = rulesWith(table, kept);
  if (isRefusal(rules)) return rules;
  const [fault] = faultsOf(rules, creature);
  if (!fault) return undefined;
  const { sheetSchema, weaponSchema } = rules.ruleset;
  const [part, index] = fault.path;
  // The form shows the place within an ability or a weapon's effects, which has no short name.
  const rule = part === "abilities" || part === "resources" ? creature[part][Number(index)] : undefined;
  if (rule) return refusalOf(`${creature.name}, ${rule.name}`, { ...fault, path: [] });
  const schema = part === "sheet" ? sheetSchema : part === "weapons" ? weaponSchema : itemSchema;
  return refusalOf(creature.name, { ...fault, path: fault.path.slice(0, 3) }, fieldsOf(schema));
}

/** Refuses a library that has creatures, but none that would work at a table. */
export function checkLibrary(rules: Rules, { creatures }: Contents): Refusal | undefined {
  const [first] = creatures;
  return first && creatures.every((each) => checkCreature(rules, each)) ? checkCreature(rules, first) : undefined;
}

/** The same text for the same contents, whatever the order of their fields. */
const canonicalJson = onceFor((entry: Values): string =>
  JSON.stringify(entry, (_key, value) =>
    isValues(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value,
  ),
);

function nameKey({ name }: Values): string {
  return String(name).normalize("NFKC").toLowerCase().replace(/\s+/g, " ");
}

/** Those of `entries` that `others` has no exact copy of. */
function notIn<Entry extends Values>(entries: readonly Entry[], others: readonly Entry[]): Entry[] {
  const known = new Set(others.map(canonicalJson));
  return entries.filter((entry) => !known.has(canonicalJson(entry)));
}

/** The kept entries that a newcomer has the name of, and differs from. */
function outdated<Entry extends Values>(kept: readonly Entry[], more: readonly Entry[]): Entry[] {
  const names = new Set(notIn(more, kept).map(nameKey));
  return notIn(kept, more).filter((entry) => names.has(nameKey(entry)));
}

/** The names of the entries that would be lost if these additions replaced their namesakes. */
function namesakesIn(library: Contents, more: Contents): string[] {
  const lost = libraryLists.flatMap((list) => outdated<Values>(library[list], more[list]));
  return lost.map(({ name }) => String(name));
}

const mostNamed = 5;

function askAbout(names: readonly string[]): Refusal {
  const more = names.length > mostNamed ? [`${names.length - mostNamed} more`] : [];
  const list = new Intl.ListFormat("en").format([...names.slice(0, mostNamed), ...more]);
  return refuse("conflict", `The library already has ${list}, with other details.`);
}

const byName = new Intl.Collator("en").compare;

/** A library with more in it, in order of name. What it already holds is not added twice. */
export function addToLibrary(library: Contents, more: Contents, namesakes?: Namesakes): Contents | Refusal {
  const lost = namesakes ? [] : namesakesIn(library, more);
  if (lost.length > 0) return askAbout(lost);
  const joined = <Entry extends Values>(kept: Entry[], added: Entry[]): Entry[] => {
    const staying = namesakes === "replace" ? notIn(kept, outdated(kept, added)) : kept;
    return [...staying, ...notIn(added, staying)].sort((a, b) => byName(String(a.name), String(b.name)));
  };
  const whole = {
    creatures: joined(library.creatures, more.creatures),
    weapons: joined(library.weapons, more.weapons),
    abilities: joined(library.abilities, more.abilities),
  };
  if (libraryLists.every((list) => whole[list].length <= limits.libraryEntries)) return whole;
  const most = plural(limits.libraryEntries, "creature");
  return refuse("too-large", `A library may hold at most ${most}, and as many weapons and abilities.`);
}
