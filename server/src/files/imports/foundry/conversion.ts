import type { Rules } from "@affray/shared/forms/creature";
import { limits } from "@affray/shared/limits";
import type { FromPathfinder } from "@affray/shared/rulesets/d20/pathfinder";
import { slug } from "@affray/shared/wording";
import { adjustmentOf } from "./format/adjustment.ts";
import type { FoundryCreature } from "./format/creature-file.ts";
import type { StrikeItem } from "./format/items.ts";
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

const sides = { tiny: 1, sm: 1, med: 1, lg: 2, huge: 3, grg: 4 };

/** One creature on its way into one game. */
export class Conversion {
  readonly creature: FoundryCreature;
  readonly terms: Terms;
  readonly strikes: Strike[] = [];
  readonly #ids = new Map<string, number>();

  constructor(creature: FoundryCreature, game: FromPathfinder, settings: Rules["settings"]) {
    this.creature = creature;
    this.terms = new Terms(game, settings);
  }

  get level(): number {
    return this.creature.details.level ?? 0;
  }

  /** What being elite or weak adds to DCs and damage in descriptions. The creature's fields have it already. */
  get adjustment(): number {
    return adjustmentOf(this.creature);
  }

  /** In squares. House ruling: with no land speed, it has its fastest other one. */
  get speed(): number {
    const { value, otherSpeeds } = this.creature.attributes.speed;
    return squares(value || Math.max(0, ...otherSpeeds.map((other) => other.value)));
  }

  /** In squares, for a way to move such as "fly". */
  speedBy(gait: string): number {
    return squares(this.creature.attributes.speed.otherSpeeds.find(({ type }) => type === gait)?.value ?? 0);
  }

  /** The side of its space, in squares. */
  get size(): number {
    return sides[this.creature.traits.size];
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
