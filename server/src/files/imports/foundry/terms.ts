import type { Ruleset } from "@affray/shared/engine/ruleset";
import { isRefusal } from "@affray/shared/refusal";
import { houseConditions } from "@affray/shared/rulesets/d20/conditions";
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
]);

const ourWords = new Map([
  ["paralyzed", "paralysed"],
  ["fear-effects", "fear"],
  ["death-effects", "death"],
]);

/** Says Pathfinder's words as one game does. */
export class Terms {
  readonly #ruleset: Ruleset;

  constructor(ruleset: Ruleset) {
    this.#ruleset = ruleset;
  }

  type(type: string): string {
    return olderNames.get(type) ?? type;
  }

  /** `traits` may be all of an item's: those that a profile can carry become its tags. None if it cannot be read. */
  profile(parts: readonly DamagePart[], traits: readonly string[] = []): string | undefined {
    const written = parts.map(({ amount, type, category }) =>
      category === "precision"
        ? `${amount} precision`
        : `${amount} ${category === "persistent" ? "persistent " : ""}${this.type(type)}`,
    );
    const tags = traits.filter((trait) => trait === "magical" || trait === "nonlethal");
    const profile = [written.join(" + "), ...(tags.length > 0 ? [tags.join(", ")] : [])].join(" | ");
    const settings = this.#ruleset.settingsSchema.parse({});
    return isRefusal(this.#ruleset.parseProfile(profile, settings, undefined)) ? undefined : profile;
  }

  /** A trait or a condition as the word that immunities to it use. */
  tag(trait: string): string {
    const word = slug(trait);
    return ourWords.get(word) ?? olderNames.get(word) ?? word;
  }

  /** The id of the house condition that stands for Pathfinder's, if there is one. */
  condition(name: string): string | undefined {
    return houseConditions.find(({ id }) => id === this.tag(name))?.id;
  }
}
