import { z } from "zod";
import { limits } from "../limits.ts";
import { isRefusal, type Refusal, refuse } from "../refusal.ts";
import { idSchema, longListOf, validate } from "../validation.ts";
import { creatureSchema, faultsAgainst, faultsOf, type Rules, withIds } from "./creature.ts";
import { isValues } from "./fields.ts";

const format = "affray-library";
const version = 1;
export const mostInLibrary = 2_000;

export function base64Of(dataUrl: string): string {
  return dataUrl.slice(dataUrl.indexOf(",") + 1);
}

const pictureSchema = z
  .string()
  .max(500_000)
  .refine((url) => /^data:image\/(png|jpeg|webp);base64,/.test(url) && z.base64().safeParse(base64Of(url)).success, {
    error: "must be a PNG, JPEG or WebP data URL",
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

const librarySchema = z.strictObject({
  format: z.literal(format),
  version: z.literal(version),
  ruleset: idSchema,
  creatures: longListOf(smallSchema.pipe(keptCreatureSchema), mostInLibrary).default([]),
  weapons: longListOf(smallSchema.pipe(z.record(z.string(), z.unknown())), mostInLibrary).default([]),
});

/** The creatures and weapons of one game that a GM carries between tables. */
export type Library = z.infer<typeof librarySchema>;

export function emptyLibrary(ruleset: string): Library {
  return { format, version, ruleset, creatures: [], weapons: [] };
}

/** Checks that parsed JSON is a library for a game. */
export function readLibrary(input: unknown, ruleset: Pick<Rules["ruleset"], "id" | "name">): Library | Refusal {
  if (!isValues(input) || input.format !== format) {
    return refuse("invalid", `That file is not an Affray library: it has no "format": "${format}".`);
  }
  if (typeof input.version === "number" && input.version > version) {
    return refuse("invalid", `That library is version ${input.version}, and this Affray reads version ${version}.`);
  }
  const library = validate(librarySchema, input);
  if (isRefusal(library) || library.ruleset === ruleset.id) return library;
  return refuse("invalid", `That library is for the game "${library.ruleset}", and this table plays ${ruleset.name}.`);
}

/** The first thing in a library that would not work at a table. */
export function checkLibrary(rules: Rules, { creatures, weapons }: Library): Refusal | undefined {
  for (const [index, { picture: _, ...creature }] of creatures.entries()) {
    const [fault] = faultsOf(rules, creature);
    if (fault)
      return refuse(fault.code, `Creature ${index + 1} (${creature.name}), ${fault.path.join(".")}: ${fault.message}`);
  }
  for (const [index, weapon] of withIds(weapons).entries()) {
    const [fault] = faultsAgainst(rules.ruleset.weaponSchema, weapon);
    if (fault) return refuse(fault.code, `${[`Weapon ${index + 1}`, ...fault.path].join(", ")}: ${fault.message}`);
  }
  return undefined;
}
