import type { Passage } from "../../engine/passage.ts";
import type { Words } from "../../visibility/report.ts";
import { capitalised } from "../../wording.ts";
import { type Defence, type DefenceKind, formatDefence, formatException, percentOf } from "./defence.ts";
import { defencesOf } from "./defence-lists.ts";
import type { Bypass, D20Game, D20Rules } from "./game.ts";
import { isInGroup, type Vocabulary, vocabularyOf } from "./lexicon.ts";
import { hasTag, type Profile } from "./profile.ts";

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
  readonly vocabulary: Vocabulary;
  private readonly all: Defence[];
  private readonly rules: D20Rules<G>;
  private readonly passage: Passage<G>;
  private readonly profile: Profile;
  private hasMetArea = false;

  constructor(rules: D20Rules<G>, passage: Passage<G>, profile: Profile) {
    const { sheet } = passage.subject;
    this.all = defencesOf(rules, sheet, passage.play.settings);
    this.vocabulary = vocabularyOf(rules.lexicon, passage.play.settings);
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
        this.ignore(each, `it is immune to the ${type}`);
      }
      return 0;
    }

    const { settings } = this.passage.play;
    const { weaknessesMultiply } = this.rules;
    const weaknesses = this.holding("weakness", type, names).filter((weakness) => {
      if (weakness.amount === undefined && weaknessesMultiply) return true;
      const spent =
        (!isFirstPhysical && settings.materials.includes(weakness.against) && "a material") ||
        (this.hasMetArea && weakness.against === "area" && weakness.amount !== undefined && "an area");
      if (spent) this.ignore(weakness, `${spent} counts once a hit`);
      return !spent;
    });
    // A share is rounded so that the damage which is left is rounded down.
    const portion = (kind: DefenceKind, whole: number): number => (whole * (percentOf(kind, settings) ?? 0)) / 100;
    const weakened = this.applyHighest(weaknesses, share, (weakness) => {
      const named = weaknessesMultiply && weakness.against === "precision" ? precision : amount;
      return weakness.amount ?? Math.floor(portion("weakness", named));
    });
    return this.applyHighest(this.holding("resistance", type, names), { ...share, amount: weakened }, (resistance) => {
      const resisted = resistance.against === "precision" ? precision : undefined;
      const worth = resistance.amount ?? Math.ceil(portion("resistance", resisted ?? weakened));
      return Math.min(worth, resisted ?? Infinity);
    });
  }

  private applyHighest(defences: Defence[], { type, amount }: Share, worth: (defence: Defence) => number): number {
    const [highest, ...outranked] = defences.sort((a, b) => worth(b) - worth(a));
    if (!highest) return amount;
    const isWeakness = highest.kind === "weakness";
    if (isWeakness && highest.against === "area") this.hasMetArea = true;
    const change = isWeakness ? worth(highest) : -Math.min(amount, worth(highest));
    const house = isWeakness || this.rules.borrowsRules || highest.house === true;
    this.passage.adjust(this.nameOf(highest, type), change, { type, house });
    for (const each of outranked) this.ignore(each, `only the highest counts against ${type}`);
    return amount + change;
  }

  /** The defences of a kind that name the damage and are not got past. */
  private holding(kind: DefenceKind, type: string, names: (defence: Defence) => boolean): Defence[] {
    return this.all.filter((defence) => {
      if (defence.kind !== kind || !names(defence)) return false;
      const why = this.wayPast(defence, type);
      if (why) this.ignore(defence, why);
      return !why;
    });
  }

  private wayPast({ kind, only, except }: Defence, type: string): string | undefined {
    const { bypass } = this;
    if (bypass && (bypass.of !== "resistances" || kind === "resistance")) return bypass.why;
    if (only && !this.describes(only, type)) return `the hit is ${only === "magical" ? "not " : ""}magical`;
    const exception = except.find((words) => this.meets(words, type));
    return exception && `the damage is ${formatException(exception)}`;
  }

  /** "Bludgeoning and piercing" is met by either part of a hit that deals both. */
  private meets(exception: readonly string[], type: string): boolean {
    const dealsToo = (word: string): boolean =>
      exception.includes(type) && this.profile.parts.some((part) => part.type === word);
    return exception.every((word) => this.describes(word, type) || dealsToo(word));
  }

  /** Whether a word of a defence is true of the hit's damage of one type. */
  private describes(word: string, type: string): boolean {
    const { profile, vocabulary } = this;
    if (word === "all" || word === type || word === profile.shape?.kind) return true;
    if (word === "area") return profile.shape !== undefined || profile.isArea === true;
    if (word === "non-magical") return !hasTag(profile, "magical");
    if (profile.materials.includes(word)) return isInGroup(vocabulary, "physical", type);
    return hasTag(profile, word) || isInGroup(vocabulary, word, type);
  }

  private ignore(defence: Defence, why: string): void {
    this.passage.play.workBudget.spend("step");
    this.passage.ignore(this.labelOf(defence), why);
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
