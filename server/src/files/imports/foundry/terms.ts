import type { Rules } from "@affray/shared/forms/creature";
import { changesFor } from "@affray/shared/forms/needs";
import { limits } from "@affray/shared/limits";
import { isRefusal } from "@affray/shared/refusal";
import { houseConditions } from "@affray/shared/rulesets/d20/conditions";
import { typeGlossary } from "@affray/shared/rulesets/d20/lexicon";
import type { FromPathfinder } from "@affray/shared/rulesets/d20/pathfinder";
import { slug } from "@affray/shared/wording";

/** One amount of a profile, in Pathfinder's words. */
export interface DamagePart {
  amount: string;
  type: string;
  /** "persistent", "precision" or "splash". */
  category?: string | undefined;
}

const olderNames = new Map([
  ["positive", "vitality"],
  ["negative", "void"],
  ["flat-footed", "off-guard"],
  ["mithral", "dawnsilver"],
  ["darkwood", "duskwood"],
]);

const ourWords = new Map([["paralyzed", "paralysed"]]);

const energyTypes = new Set(["vitality", "void", "force"]);
export const damageTypes = new Set([
  ...["bludgeoning", "piercing", "slashing", "bleed", "acid", "cold", "electricity", "fire", "sonic", ...energyTypes],
  ...["mental", "poison", "spirit", "untyped", "good", "evil", "lawful", "chaotic"],
]);

/** What a weapon can be made of, or be, that a defence can name. */
const materials = new Set([
  ...["abysium", "adamantine", "cold-iron", "dawnsilver", "djezet", "duskwood", "inubrix", "noqual", "orichalcum"],
  ...["peachwood", "siccatite", "silver", "holy", "unholy", "ghost-touch", "vorpal", "vorpal-adamantine"],
  ...["air", "earth", "glass", "light", "metal", "plant", "radiation", "salt", "salt-water", "water", "wood"],
]);
const countsAs = new Map([
  ["dawnsilver", "silver"],
  ["sovereign-steel", "cold-iron"],
  ["keep-stone", "adamantine"],
]);

const magicTraits = new Set(["magical", "arcane", "divine", "occult", "primal"]);

export function currentName(word: string): string {
  return olderNames.get(word) ?? word;
}

/** Says Pathfinder's words as one table does, and keeps a list of those that its game lacks. */
export class Terms {
  readonly #game: FromPathfinder;
  readonly #extraTypes: object[] = [];
  readonly #materials: string[] = [];
  /** Whether the table can have each word that has been asked for. */
  readonly #asked = new Map<string, boolean>();
  #settings: Rules["settings"];

  constructor(game: FromPathfinder, settings: Rules["settings"]) {
    this.#game = game;
    this.#settings = { ...settings, ...changesFor(settings, [{ needs: { conditions: houseConditions } }]) };
  }

  /** The table's rules, with the house conditions, and the types and materials that have been asked for. */
  get rules(): Rules {
    return { ruleset: this.#game.ruleset, settings: this.#settings };
  }

  /** All that the creature may turn out to need, as lists of the settings. */
  get offered(): Record<string, unknown[]> {
    return { extraTypes: this.#extraTypes, materials: this.#materials, conditions: houseConditions };
  }

  type(type: string): string {
    const name = currentName(type);
    const own = this.#game.types?.get(name) ?? typeGlossary(this.#game.lexicon).meaningOf(name);
    const entry = { name, ...(energyTypes.has(name) && { group: "energy" }) };
    if (!own) this.#gain(`type ${name}`, { extraTypes: [entry] }, () => this.#extraTypes.push(entry));
    return own ?? name;
  }

  /** None for a word that is no material, or that the table uses for something else. */
  material(word: string): string | undefined {
    if (!materials.has(currentName(word))) return undefined;
    const name = currentName(word).replaceAll("-", " ");
    return this.#gain(name, { materials: [name] }, () => this.#materials.push(name)) ? name : undefined;
  }

  #gain(key: string, needs: Record<string, unknown[]>, record: () => void): boolean {
    if (!this.#asked.has(key) && this.#asked.size < limits.foundryWords) {
      const changes = changesFor(this.#settings, [{ needs }]);
      const { ruleset } = this.#game;
      const read = changes ? ruleset.settingsSchema.safeParse({ ...this.#settings, ...changes }).data : this.#settings;
      const settings = read && !ruleset.checkSettings?.(read) ? read : undefined;
      this.#asked.set(key, settings !== undefined);
      if (settings) record();
      this.#settings = settings ?? this.#settings;
    }
    return this.#asked.get(key) === true;
  }

  /** The tags that one of an item's traits gives its profile. A material matters only to physical damage. */
  tagsFor(trait: string, parts: readonly DamagePart[]): string[] {
    if (magicTraits.has(trait)) return ["magical"];
    if (trait === "nonlethal") return [trait];
    if (!parts.some(({ type }) => this.#game.lexicon.groups.physical.includes(type))) return [];
    return [trait, countsAs.get(currentName(trait)) ?? ""].flatMap((word) => this.material(word) ?? []);
  }

  /** `traits` may be all of an item's: those that a profile can carry become its tags. None if it cannot be read. */
  profile(parts: readonly DamagePart[], traits: readonly string[] = []): string | undefined {
    const isPrecision = ({ type, category }: DamagePart): boolean => category === "precision" || type === "precision";
    const canJoin = parts.some((part) => !isPrecision(part) && part.category !== "persistent" && part.type !== "bleed");
    const written = parts.map((part) =>
      isPrecision(part) && canJoin
        ? `${part.amount} precision`
        : `${part.amount} ${part.category === "persistent" ? "persistent " : ""}${this.type(part.type)}`,
    );
    const tags = [...new Set(traits.flatMap((trait) => this.tagsFor(trait, parts)))];
    const profile = written.join(" + ") + (tags.length > 0 ? ` | ${tags.join(", ")}` : "");
    return isRefusal(this.#game.ruleset.parseProfile(profile, this.#settings)) ? undefined : profile;
  }

  /** A trait or a condition as the word that immunities to it use. */
  tag(trait: string): string {
    const word = currentName(slug(trait)).replace(/-effects$/, "");
    return ourWords.get(word) ?? this.#game.types?.get(word) ?? word;
  }

  /** The id of the house condition that stands for Pathfinder's, if there is one. */
  condition(name: string): string | undefined {
    return houseConditions.find(({ id }) => id === this.tag(name))?.id;
  }
}
