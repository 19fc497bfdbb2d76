import type { Passage } from "../../encounter/passage.ts";
import type { Words } from "../../encounter/report.ts";
import { limits } from "../../limits.ts";
import { concerning, isRefusal, type Refusal, refuse } from "../../refusal.ts";
import { capitalised } from "../../wording.ts";
import { type Defence, type DefenceKind, formatDefence, parseDefences } from "./defence-parser.ts";
import type { Bypass, D20Game, D20Rules } from "./game.ts";
import { oncePerSettings } from "./lexicon.ts";
import { hasTag, type Profile } from "./profile.ts";
import { type D20Sheet, traitAmong } from "./sheet.ts";

const lists = { immunity: "immunities", weakness: "weaknesses", resistance: "resistances" } as const;
const kinds: readonly DefenceKind[] = ["immunity", "weakness", "resistance"];

// Every hit consults the lists, and a sheet is never changed in place.
const sheetsRead = oncePerSettings(() => new WeakMap<D20Sheet, (Defence | Refusal)[]>());

function readLists<G extends D20Game>({ lexicon }: D20Rules<G>, sheet: G["sheet"], settings: G["settings"]) {
  const readList = (kind: DefenceKind) =>
    sheet[lists[kind]].flatMap((text): (Defence | Refusal)[] => {
      const read = parseDefences(text, kind, lexicon, settings);
      return isRefusal(read) ? [concerning(`${capitalised(lists[kind])}, "${text}"`, read)] : read;
    });
  const known = sheetsRead(lexicon, settings);
  const entries = known.get(sheet) ?? kinds.flatMap(readList);
  known.set(sheet, entries);
  return entries;
}

export function checkDefences<G extends D20Game>(
  rules: D20Rules<G>,
  sheet: G["sheet"],
  settings: G["settings"],
): Refusal | undefined {
  const entries = readLists(rules, sheet, settings);
  if (entries.length > limits.defences)
    return refuse("too-large", `A sheet may list at most ${limits.defences} defences.`);
  return entries.find(isRefusal);
}

/** The immunity that a trait gives, if the sheet has the trait. */
export function immunityOf(sheet: D20Sheet, against: string, ...traits: string[]): Defence[] {
  const trait = traitAmong(sheet, ...traits);
  return trait ? [{ kind: "immunity", against, except: [], trait }] : [];
}

function bleedImmunity(sheet: D20Sheet): Defence[] {
  const nonliving = traitAmong(sheet, "vampire") ? [] : ["nonliving", "undead", "construct"];
  return immunityOf(sheet, "bleed", "bloodless", ...nonliving);
}

/** All the damage of one type in a hit. */
export interface Share {
  type: string;
  amount: number;
  /** How much of it is precision damage. */
  precision: number;
}

/** One creature's defences, facing one profile. Whatever they do, or fail to do, they write in the passage. */
export class Defences<G extends D20Game> {
  readonly bypass: Bypass | undefined;
  private readonly all: Defence[];
  private readonly rules: D20Rules<G>;
  private readonly passage: Passage<G>;
  private readonly profile: Profile;

  constructor(rules: D20Rules<G>, passage: Passage<G>, profile: Profile) {
    const { sheet } = passage.subject;
    const { settings } = passage.play;
    const listed = readLists(rules, sheet, settings).flatMap((each) => (isRefusal(each) ? [] : [each]));
    this.all = [...listed, ...bleedImmunity(sheet), ...(rules.traitDefences?.(sheet, settings) ?? [])];
    this.bypass = rules.bypassOf?.(sheet, profile);
    this.rules = rules;
    this.passage = passage;
    this.profile = profile;
  }

  /** The name of the immunity to "precision" or "critical hits" that holds against this hit, if one does. */
  immunityToManner(manner: "precision" | "critical hits"): Words | undefined {
    const type = this.profile.parts.find(({ kind }) => kind === "plain")?.type ?? "";
    const [immunity] = this.holding("immunity", type, ({ against }) => against === manner);
    return immunity && this.nameOf(immunity);
  }

  immunityToType(type: string): Words | undefined {
    const [immunity] = this.holding("immunity", type, ({ against }) => this.describes(against, type));
    return immunity && this.nameOf(immunity);
  }

  /** Immunity, then the highest weakness, then the highest resistance. Gives what is left. */
  reduce(share: Share, isFirstPhysical: boolean): number {
    const { type, amount, precision } = share;
    if (amount === 0) return 0;
    const names = ({ against }: Defence): boolean =>
      against === "precision" ? precision > 0 : this.describes(against, type);
    const immunity = this.immunityToType(type);
    if (immunity) {
      this.passage.adjust(immunity, -amount, { type });
      for (const each of this.all.filter((defence) => defence.kind !== "immunity" && names(defence))) {
        this.passage.ignore(this.labelOf(each), `it is immune to the ${type}`);
      }
      return 0;
    }

    const { materials, weaknessPercent = 0 } = this.passage.play.settings;
    const weaknesses = this.holding("weakness", type, names).filter((weakness) => {
      const isSpent = !isFirstPhysical && materials.includes(weakness.against);
      if (isSpent) this.passage.ignore(this.labelOf(weakness), "a material counts once a hit");
      return !isSpent;
    });
    const portion = Math.floor((amount * weaknessPercent) / 100);
    const weakened = this.applyHighest(weaknesses, share, (weakness) => weakness.amount ?? portion);
    return this.applyHighest(this.holding("resistance", type, names), { ...share, amount: weakened }, (resistance) =>
      Math.min(resistance.amount ?? 0, resistance.against === "precision" ? precision : Infinity),
    );
  }

  private applyHighest(defences: Defence[], { type, amount }: Share, worth: (defence: Defence) => number): number {
    const [highest, ...outranked] = defences.sort((a, b) => worth(b) - worth(a));
    if (!highest) return amount;
    const isWeakness = highest.kind === "weakness";
    const change = isWeakness ? worth(highest) : -Math.min(amount, worth(highest));
    const house = isWeakness || this.rules.borrowsRules || highest.house === true;
    this.passage.adjust(this.nameOf(highest, type), change, { type, house });
    for (const each of outranked) this.passage.ignore(this.labelOf(each), `only the highest counts against ${type}`);
    return amount + change;
  }

  /** The defences of a kind that name the damage and are not got past. */
  private holding(kind: DefenceKind, type: string, names: (defence: Defence) => boolean): Defence[] {
    return this.all.filter((defence) => {
      if (defence.kind !== kind || !names(defence)) return false;
      const why = this.wayPast(defence, type);
      if (why) this.passage.ignore(this.labelOf(defence), why);
      return !why;
    });
  }

  private wayPast({ kind, only, except }: Defence, type: string): string | undefined {
    const { bypass } = this;
    if (bypass && (bypass.of !== "resistances" || kind === "resistance")) return bypass.why;
    if (only && !this.describes(only, type)) return `the hit is ${only === "magical" ? "not " : ""}magical`;
    const exception = except.find((word) => this.describes(word, type));
    return exception && `the damage is ${exception}`;
  }

  /** Whether a word of a defence is true of the hit's damage of one type. */
  private describes(word: string, type: string): boolean {
    const { profile } = this;
    const { groups } = this.rules.lexicon;
    if (word === "all" || word === type || word === profile.shape?.kind) return true;
    if (word === "non-magical") return !hasTag(profile, "magical");
    if (profile.materials.includes(word)) return groups.physical.includes(type);
    return hasTag(profile, word) || (Object.hasOwn(groups, word) && groups[word]?.includes(type) === true);
  }

  private wordFor({ kind }: Defence): string {
    return capitalised(kind === "weakness" ? this.rules.lexicon.weakness : kind);
  }

  private labelOf(defence: Defence): string {
    return `${this.wordFor(defence)} to ${formatDefence(defence)}${defence.trait ? ` (${defence.trait})` : ""}`;
  }

  private nameOf(defence: Defence, type?: string): Words {
    const on = type === undefined ? "" : `, on the ${type}`;
    const exactly = `${this.labelOf(defence)}${defence.against === type ? "" : on}`;
    return this.passage.defence(exactly, `${this.wordFor(defence)}${on}`);
  }
}
