import type { Ruleset } from "@affray/shared/engine/ruleset";
import { limits } from "@affray/shared/limits";
import { slug } from "@affray/shared/wording";
import type { FoundryCreature } from "./creature-file.ts";
import type { StrikeItem } from "./items.ts";
import { Terms } from "./terms.ts";

/** A Strike, as the weapon that it has become. */
export interface Strike {
  id: string;
  item: StrikeItem;
  isMelee: boolean;
  /** Its reach or range, in squares. */
  range: number;
  profile: string;
}

export function squares(feet: number): number {
  return Math.max(0, Math.floor(feet / 5));
}

/** One creature on its way into one game. */
export class Conversion {
  readonly creature: FoundryCreature;
  readonly terms: Terms;
  readonly strikes: Strike[] = [];
  readonly #ids = new Map<string, number>();

  constructor(creature: FoundryCreature, ruleset: Ruleset) {
    this.creature = creature;
    this.terms = new Terms(ruleset);
  }

  get level(): number {
    return this.creature.details.level ?? 0;
  }

  /** What being elite or weak adds to DCs and damage in descriptions. The creature's fields have it already. */
  get adjustment(): number {
    const { adjustment } = this.creature.attributes;
    return adjustment ? { elite: 2, weak: -2 }[adjustment] : 0;
  }

  /** Its land speed, or what stands in for that, in squares. */
  get speed(): number {
    return squares(this.creature.attributes.speed.value ?? 0);
  }

  /** An untrained skill has none. */
  skill(name: string): number | undefined {
    const { skills } = this.creature;
    return Object.hasOwn(skills, name) ? skills[name]?.base : undefined;
  }

  /** An id that no other weapon, ability or resource of the creature has. */
  idFor(name: string): string {
    const stem = slug(name.replace(/[^\p{L}\p{N}]+/gu, " ")).slice(0, limits.nameLength - 10) || "unnamed";
    const copies = (this.#ids.get(stem) ?? 0) + 1;
    this.#ids.set(stem, copies);
    return copies === 1 ? stem : this.idFor(`${stem.slice(0, limits.nameLength - 20)} ${copies}`);
  }
}
