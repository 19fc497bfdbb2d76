// The ranks that a creature casts a spell at, and what each casting uses up.
import type { Conversion } from "../conversion.ts";
import type { ResourceDraft } from "../feature.ts";
import type { RawItem } from "../format/creature-file.ts";
import { type Entry, entrySchema, highestRank, holderSchema, type Spell } from "./spell-fields.ts";

export interface Casting {
  rank: number;
  /** It gives the DC and the attack bonus. A ritual has none. */
  entry: Entry | undefined;
  resource?: ResourceDraft;
}

const ranks = Array.from({ length: highestRank }, (_, index) => highestRank - index);

/** Foundry has no field for "At Will", "Constant" or "Self Only", and puts them in brackets after the name. */
export function remarksIn(name: string): string[] {
  const bracketed = name.toLowerCase().match(/(?<=\()[^()]*(?=\))/g) ?? [];
  return bracketed.flatMap((each) => each.split(/[,;]/)).map((each) => each.replace(/[\s-]+/g, " ").trim());
}

export class Spellcasting {
  readonly #conversion: Conversion;
  readonly #entries: Entry[];
  readonly #shared = new Map<string, ResourceDraft>();

  constructor(conversion: Conversion) {
    this.#conversion = conversion;
    this.#entries = conversion.creature.magic.flatMap(({ _id: id, name, type, system }) => {
      const entry = type === "spellcastingEntry" && entrySchema.safeParse(system).data;
      return entry ? { ...entry, id, name } : [];
    });
  }

  /** At least one. */
  castingsOf(item: RawItem, spell: Spell): Casting[] {
    const { level, location, traits } = spell;
    const rank = Math.max(level, location.heightenedLevel ?? 0);
    if (item.type === "consumable") return [this.#fromHolder(item, rank)];
    if (spell.ritual) return [{ rank, entry: undefined }];

    const entry = this.#entries.find(({ id }) => id === location.value);
    const isFocus = traits.includes("focus") || entry?.prepared.value === "focus";
    const automatic = location.autoHeightenLevel || entry?.autoHeightenLevel || Math.ceil(this.#conversion.level / 2);
    const automaticRank = Math.min(Math.max(level, automatic), highestRank);
    if (traits.includes("cantrip")) return [{ rank: automaticRank, entry }];
    if (remarksIn(item.name).some((remark) => remark === "at will" || remark === "constant"))
      return [{ rank: isFocus ? automaticRank : rank, entry }];
    if (isFocus) {
      const max = Math.max(1, this.#conversion.creature.resources.focus.max ?? 0);
      return [{ rank: automaticRank, entry, resource: this.#pool("focus", "Focus points", max, "short") }];
    }

    const own = (at: number, max: number): Casting => {
      const name = `${item.name.replace(/\(.*/s, "").trim()} (rank ${at})`;
      return { rank: at, entry, resource: { id: this.#conversion.idFor(name), name, max } };
    };
    if (entry && hasPools(entry)) {
      const isAtAnyRank = location.signature || entry.prepared.flexible;
      const higher = ranks.filter((each) => isAtAnyRank && each > rank && slotsAt(entry, each)?.max);
      return [rank, ...higher.reverse()].map((each) => ({ rank: each, entry, resource: this.#slots(entry, each) }));
    }
    if (entry?.prepared.value !== "prepared") return [own(rank, location.uses.max ?? 1)];
    const prepared = ranks.flatMap((each) => {
      const copies = Object.values(slotsAt(entry, each)?.prepared ?? {}).filter(({ id }) => id === item._id);
      return copies.length > 0 ? own(Math.max(level, each), copies.length) : [];
    });
    return prepared.length > 0 ? prepared : [own(rank, 0)];
  }

  /** A scroll or a wand is cast with the creature's best DC. */
  #fromHolder({ name, system }: RawItem, rank: number): Casting {
    const { category, quantity = 1, uses } = holderSchema.parse(system);
    const [entry] = this.#entries.toSorted((a, b) => (b.spelldc.dc ?? 0) - (a.spelldc.dc ?? 0));
    const id = this.#conversion.idFor(`${name} uses`);
    const refills = category === "wand" ? "long" : "never";
    return { rank, entry, resource: { id, name, max: quantity * (uses.max || 1), refills } };
  }

  #slots(entry: Entry, rank: number): ResourceDraft {
    const whose = this.#entries.filter(hasPools).length > 1 ? ` (${entry.name})` : "";
    return this.#pool(`${entry.id} ${rank}`, `Rank ${rank} slots${whose}`, slotsAt(entry, rank)?.max ?? 0, "long");
  }

  #pool(key: string, name: string, max: number, refills: "short" | "long"): ResourceDraft {
    const pool = this.#shared.get(key) ?? { id: this.#conversion.idFor(name), name, max, refills };
    this.#shared.set(key, pool);
    return pool;
  }
}

function hasPools({ prepared }: Entry): boolean {
  return prepared.value === "spontaneous" || (prepared.value === "prepared" && prepared.flexible);
}

function slotsAt({ slots }: Entry, rank: number): Entry["slots"][string] | undefined {
  return slots[`slot${rank}`];
}
