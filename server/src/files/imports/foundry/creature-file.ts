// A creature as Foundry's pf2e system saves it.
import { limits } from "@affray/shared/limits";
import { isRefusal, type Refusal } from "@affray/shared/refusal";
import { validate } from "@affray/shared/validation";
import { z } from "zod";
import { group, keyed, list, optional, text, whole, word, words, wrappedNumber, wrappedText } from "./fields.ts";
import { type ActionItem, actionSchema, type OtherItem, otherSchema, type StrikeItem, strikeSchema } from "./items.ts";

const defenceSchema = z.object({ type: word, value: optional(whole), exceptions: words, doubleVs: words });
export type FoundryDefence = z.infer<typeof defenceSchema>;

const saveSchema = z.object({ value: whole, saveDetail: text });

const systemSchema = z.object({
  abilities: keyed(group({ mod: optional(whole) })),
  attributes: z.object({
    adjustment: optional(z.enum(["elite", "weak"])),
    ac: z.object({ value: whole, details: text }),
    hp: z.object({ max: whole, details: text }),
    allSaves: wrappedText,
    speed: group({ value: optional(whole), details: text, otherSpeeds: list(z.object({ type: word, value: whole })) }),
    immunities: list(defenceSchema),
    weaknesses: list(defenceSchema),
    resistances: list(defenceSchema),
  }),
  details: group({ level: wrappedNumber }),
  perception: z.object({
    mod: whole,
    details: text,
    senses: list(z.object({ type: word, acuity: optional(word), range: optional(whole) })),
  }),
  resources: group({ focus: group({ max: optional(whole) }) }),
  saves: z.object({ fortitude: saveSchema, reflex: saveSchema, will: saveSchema }),
  skills: keyed(group({ base: optional(whole) })),
  spellcasting: group({ rituals: group({ dc: optional(whole) }) }),
  traits: group({ value: words, size: wrappedText }),
});

const rawItemSchema = z.object({ _id: text, name: text, type: z.string(), system: z.record(z.string(), z.unknown()) });
export type RawItem = z.infer<typeof rawItemSchema>;

const actorSchema = z.object({
  name: text,
  system: systemSchema,
  items: list(rawItemSchema.loose(), limits.foundryItems),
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
  const strikes = read(strikeSchema, (type) => type === "melee");
  const actions = read(actionSchema, (type) => type === "action");
  const others = read(otherSchema, (type) => !["melee", "action", "spell", "spellcastingEntry"].includes(type));
  if (isRefusal(strikes)) return strikes;
  if (isRefusal(actions)) return actions;
  if (isRefusal(others)) return others;
  const magic = actor.items.filter(({ type }) => magicTypes.includes(type));
  return { name: actor.name, ...actor.system, strikes, actions, magic, others };
}
