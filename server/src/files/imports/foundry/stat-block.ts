// What a stat block has that no field of a sheet does, as the lines of a combatant's notes.
import { capitalised, signed } from "@affray/shared/wording";
import type { FoundryCreature } from "./format/creature-file.ts";
import { plain, spaced } from "./format/fields.ts";

const sizes = { tiny: "tiny", sm: "small", med: "medium", lg: "large", huge: "huge", grg: "gargantuan" };

type Phrase = string | number | false | undefined;

function joined(phrases: readonly Phrase[], between = ", "): string {
  return phrases.filter(Boolean).join(between);
}

function line(heading: string, ...phrases: Phrase[]): string {
  const text = joined(phrases.map((phrase) => (typeof phrase === "string" ? phrase.replace(/^[;,\s]+/, "") : phrase)));
  return text && `${heading}: ${text}`;
}

/** A key is the file's own text too. */
function headed(key: string): string {
  return capitalised(spaced(plain.catch("").parse(key)));
}

function skillsOf({ skills }: FoundryCreature): string[] {
  return Object.entries(skills).flatMap(([skill, { base, note, special }]) => {
    const asides = joined([...special.map((each) => `${signed(each.base ?? 0)} ${each.label}`), note]);
    return base === undefined ? [] : joined([headed(skill), signed(base), asides && `(${asides})`], " ");
  });
}

function itemsOf({ others }: FoundryCreature, isWanted: (type: string) => boolean): string[] {
  return others
    .filter(({ type }) => isWanted(type))
    .map(({ name, quantity = 1 }) => (quantity === 1 ? name : `${name} (${quantity})`));
}

export function statBlockLines(creature: FoundryCreature): string[] {
  const { attributes, details, perception, saves, traits, abilities } = creature;
  const { speed } = attributes;
  const senses = perception.senses
    .filter(({ type }) => !perception.details.toLowerCase().includes(type))
    .map(({ type, acuity, range }) => joined([spaced(type), acuity && `(${acuity})`, range && `${range} feet`], " "));
  const modifiers = ["str", "dex", "con", "int", "wis", "cha"].map(
    (key) => abilities[key] && `${capitalised(key)} ${signed(abilities[key].mod ?? 0)}`,
  );
  const lasting = ["effect", "condition", "affliction"];
  return [
    joined([`Level ${details.level ?? 0}`, attributes.adjustment, traits.rarity, sizes[traits.size]]),
    details.blurb,
    line(
      "Speed",
      speed.value && `${speed.value} feet`,
      ...speed.otherSpeeds.map(({ type, value }) => `${type} ${value} feet`),
      speed.details,
    ),
    line("Senses", ...senses, perception.details),
    line("AC", attributes.ac.details),
    line("HP", attributes.hp.details),
    line("Saves", attributes.allSaves),
    ...Object.entries(saves).map(([save, { saveDetail }]) => line(capitalised(save), saveDetail)),
    line("Skills", ...skillsOf(creature).sort()),
    line("Attributes", ...modifiers),
    line("Languages", ...details.languages.value.map(headed), details.languages.details),
    line("Items", ...itemsOf(creature, (type) => type !== "lore" && !lasting.includes(type))),
    line("Effects", ...itemsOf(creature, (type) => lasting.includes(type))),
  ].filter(Boolean);
}
