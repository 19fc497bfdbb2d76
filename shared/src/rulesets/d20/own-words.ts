// The settings that add words to the notation: materials, and damage types of the table's own.
import { z } from "zod";
import { limits } from "../../limits.ts";
import { refuse } from "../../refusal.ts";
import { nameSchema } from "../../validation.ts";
import {
  defenceFillers,
  deliveryTags,
  type ExtraType,
  Glossary,
  hitTags,
  kindWords,
  type Lexicon,
  saveKinds,
  shapeKinds,
  squash,
} from "./lexicon.ts";

const notationWords = [
  ...[...hitTags, ...deliveryTags, ...shapeKinds, ...saveKinds],
  ...["lingers", "all", "area", "precision", "critical hits", "non-magical", "except", "damage"],
];

/** These join or qualify types, so a name with one in it could be read in two ways. */
const grammar = new Glossary([
  ...["and", "or", "plus", "both", "not", "unless", "except", "all", "damage", "persistent", "precision"],
  ...["magical", "non-magical", ...defenceFillers, ...Object.values(kindWords).flat()],
]);

function wordsSchema({ types, groups, tags }: Lexicon) {
  const reserved = new Glossary([...types, ...Object.keys(groups), ...tags, ...notationWords]);
  return nameSchema
    .toLowerCase()
    .overwrite((name) => name.replace(/\s*[\p{Pd}\u2212]\s*/gu, "-").replace(/[\s_]+/g, " "))
    .refine((name) => /^\p{L}+(?:[ -]\p{L}+){0,3}$/u.test(name), { error: "must be one to four words" })
    .superRefine((name, context) => {
      const meaning = reserved.meaningOf(name);
      if (meaning === name) context.addIssue("already means something else in a profile");
      else if (meaning) context.addIssue(`is already read as "${meaning}"`);
    });
}

export function materialsSetting(lexicon: Lexicon) {
  return z
    .array(wordsSchema(lexicon))
    .max(limits.materials)
    .default(["bronze", "iron", "lead", "orichalcum", "silver", "rock salt", "aspen"])
    .meta({ title: "Materials", description: "What profiles and defences may name." });
}

const colourSchema = z
  .string()
  .trim()
  .toLowerCase()
  .overwrite((colour) => colour.replace(/^#(.)(.)(.)$/, "#$1$1$2$2$3$3"))
  .regex(/^#[\da-f]{6}$/, { error: 'must be a colour such as "#7a3fb0"' });

export function extraTypesSetting(lexicon: Lexicon) {
  const group = z.preprocess(
    (given) => (typeof given === "string" ? given.trim().toLowerCase() : given),
    z.enum(Object.keys(lexicon.groups)),
  );
  const type = z.strictObject({
    name: wordsSchema(lexicon)
      .refine((name) => !name.split(/[ -]/).some((word) => grammar.meaningOf(word)), {
        error: "has a word that already means something else in a profile or a defence",
      })
      .meta({ title: "Name" }),
    group: group.optional().meta({ title: "Group" }),
    colour: colourSchema.optional().meta({ title: "Colour", format: "colour" }),
  });
  return z.array(type).max(limits.extraTypes).default([]).meta({
    title: "Extra damage types",
    description: "Profiles and defences may name them. A defence against a group covers the types in it.",
  });
}

/** It is no refinement of the settings' schema, since zod lets no game replace or omit a field of a refined object. */
export function checkNamesDiffer(settings: { materials: readonly string[]; extraTypes: readonly ExtraType[] }) {
  const { materials, extraTypes } = settings;
  const asMaterial = new Glossary(materials);
  for (const [index, { name }] of extraTypes.entries()) {
    const isRepeated = extraTypes.findIndex((other) => squash(other.name) === squash(name)) < index;
    if (!isRepeated && !asMaterial.meaningOf(name)) continue;
    const message = isRepeated ? `This names ${name} a second time.` : `It cannot be ${name}, which is a material.`;
    return { path: ["extraTypes", index, "name"], refusal: refuse("invalid", message) };
  }
  return undefined;
}
