// A creature as Foundry's pf2e system saves it.
import { listOf } from "@affray/shared/forms/fields";
import { limits } from "@affray/shared/limits";
import { isRefusal, type Refusal, refuse } from "@affray/shared/refusal";
import { longListOf, nameSchema, positiveSchema, validate } from "@affray/shared/validation";
import { z } from "zod";
import { adjusted } from "./adjustment.ts";
import {
  feet,
  group,
  keyed,
  list,
  name,
  nameOf,
  optional,
  plain,
  text,
  whole,
  word,
  words,
  wrappedNumber,
} from "./fields.ts";
import { withGrantedStats } from "./granted-stats.ts";
import { type ActionItem, actionSchema, type OtherItem, otherSchema, type StrikeItem, strikeSchema } from "./items.ts";
import { skillsAmong, withPresentShapes } from "./older-shapes.ts";

/** One of a table's own making has a label, where the usual ones are slugs. */
const exceptions = list(z.union([word, z.object({ label: word }).transform(({ label }) => label)]));
const defenceSchema = z.object({ type: word, value: optional(whole), exceptions, doubleVs: exceptions });
export type FoundryDefence = z.infer<typeof defenceSchema>;

const saveSchema = z.object({ value: whole, saveDetail: plain });
const wrappedPlain = group({ value: plain }).transform(({ value }) => value);

const systemSchema = z.object({
  abilities: keyed(group({ mod: optional(whole) })),
  attributes: z.object({
    adjustment: optional(z.enum(["elite", "weak"])),
    ac: z.object({ value: whole, details: plain }),
    hp: z.object({ max: whole.pipe(positiveSchema), details: plain }),
    hardness: wrappedNumber.catch(undefined),
    allSaves: wrappedPlain,
    speed: group({ value: optional(feet), details: plain, otherSpeeds: list(z.object({ type: word, value: feet })) }),
    immunities: list(defenceSchema),
    weaknesses: list(defenceSchema),
    resistances: list(defenceSchema),
  }),
  details: group({
    level: wrappedNumber,
    languages: group({ value: words, details: plain }),
    blurb: plain,
    publicNotes: plain,
    privateNotes: plain,
  }),
  perception: z.object({
    mod: whole,
    details: plain,
    senses: list(z.object({ type: word, acuity: optional(word), range: optional(feet) })),
  }),
  resources: group({ focus: group({ max: optional(whole) }) }),
  saves: z.object({ fortitude: saveSchema, reflex: saveSchema, will: saveSchema }),
  skills: keyed(
    group({ base: optional(whole), note: plain, special: list(z.object({ base: optional(whole), label: plain })) }),
  ),
  spellcasting: group({ rituals: group({ dc: optional(whole) }) }),
  traits: group({
    value: words,
    rarity: optional(word),
    size: group({ value: z.enum(["tiny", "sm", "med", "lg", "huge", "grg"]).default("med") }).transform(
      ({ value }) => value,
    ),
  }),
});

const rawItemSchema = z.object({ _id: text, name, type: z.string(), system: z.record(z.string(), z.unknown()) });
export type RawItem = z.infer<typeof rawItemSchema>;

const actorSchema = z.object({
  name: plain.transform(nameOf).pipe(nameSchema),
  system: z.preprocess(withPresentShapes, systemSchema),
  items: longListOf(rawItemSchema.loose(), limits.foundryItems),
});

export interface FoundryCreature extends z.infer<typeof systemSchema> {
  name: string;
  strikes: StrikeItem[];
  actions: ActionItem[];
  /** Its spells, spellcasting entries and consumables, which are read as they are converted. */
  magic: RawItem[];
  others: OtherItem[];
}

const magicTypes = ["spell", "spellcastingEntry", "consumable"];

export function readCreature(json: unknown): FoundryCreature | Refusal {
  const actor = validate(actorSchema, json);
  if (isRefusal(actor)) return actor;
  const read = <Item extends object>(
    schema: z.ZodType<Item>,
    isWanted: (type: string) => boolean,
  ): Item[] | Refusal => {
    const items: Item[] = [];
    for (const [index, given] of actor.items.entries()) {
      if (!isWanted(given.type)) continue;
      const item = validate(schema, given, `items.${index}`);
      if (isRefusal(item)) return item;
      items.push(item);
    }
    return items;
  };
  const ruleCount = actor.items.reduce((sum, { system }) => sum + listOf(system.rules).length, 0);
  if (ruleCount > limits.foundryItems) {
    return refuse("too-large", `A creature's items may have at most ${limits.foundryItems} rules in all.`);
  }
  if (actor.items.filter(({ type }) => type === "action" || type === "spell").length > limits.abilities) {
    return refuse("too-large", `A creature may have at most ${limits.abilities} actions and spells.`);
  }
  const strikes = read(strikeSchema, (type) => type === "melee");
  const actions = read(actionSchema, (type) => type === "action");
  const others = read(otherSchema, (type) => !["melee", "action", "spell", "spellcastingEntry"].includes(type));
  if (isRefusal(strikes)) return strikes;
  if (isRefusal(actions)) return actions;
  if (isRefusal(others)) return others;
  const magic = actor.items.filter(({ type }) => magicTypes.includes(type));
  const skills = { ...skillsAmong(others), ...actor.system.skills };
  return adjusted(withGrantedStats({ name: actor.name, ...actor.system, skills, strikes, actions, magic, others }));
}
