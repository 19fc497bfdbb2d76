import { type Die, type Purpose, sumOf } from "../dice/dice.ts";
import type { DiceExpression } from "../dice/expression.ts";
import type { Modifier, PassageView, Status, Step } from "../ledger/steps.ts";
import { asks } from "../state/asking.ts";
import type { Combatant, Game, Level, Origin, Pool } from "../state/records.ts";
import {
  both,
  gmOnly,
  type Sees,
  type Visibility,
  whoKnowsDefences,
  whoKnowsOf,
  whoReadsSheet,
  whoSees,
  whoSeesPools,
} from "../visibility/audience.ts";
import { guarded, type Words, wordsFor } from "../visibility/report.ts";
import { signed, slug } from "../wording.ts";
import type { Play } from "./play.ts";

export interface Cause extends Origin {
  /** Heads the passage: a weapon's name, "Fragment 2 of 5". */
  title: Words;
  /** What a save leaves of the damage that is rolled: a half, or double. */
  share?: number;
  /** It is its source's own weapon or ability, and not what one left behind, so its hits set off reactions. */
  isDirect?: boolean;
  isCritical?: boolean;
}

/** A number that is added to a roll. */
export interface Term extends Modifier {
  /** Who is told its label; the others are told of it loosely. By default, everyone. */
  whoKnows?: Visibility;
  /** Who is told of it at all. By default, everyone. */
  visibility?: Visibility;
  /** It is the defender's, turned round so that more is better for the roller. */
  isDefence?: boolean;
}

/** While it is set, each die of its purpose is rolled twice. */
export interface Luck {
  purpose: Purpose;
  /** The higher face is kept, or else the lower. */
  isGood: boolean;
  visibility: Visibility;
}

type StepOf<Kind> = Extract<Step, { kind: Kind }>;

interface Marking {
  /** The step rests on a house ruling. */
  house?: boolean;
}

/** A roll that decides something. */
export interface Test extends Marking {
  label: string;
  dice: Die[];
  outcome: string;
  mark?: "critical" | "saved" | undefined;
  /** What is added to the dice; shown, with the total, to those who may read the roller's sheet. */
  modifiers?: readonly Term[];
  /** Whose roll it is; by default, the subject's. */
  roller?: Combatant;
  needs?: number | undefined;
  /** What is taken from `needs`, in place of being added to the dice. */
  eases?: readonly Term[];
  why?: string;
  /** Whose sheet `needs` and `why` come from: by default the subject's, and null if they are no secret. */
  numbersOf?: Combatant | null;
}

export interface Rolled {
  dice: Die[];
  total: number;
}

/**
 * One thing happening to one combatant. Each method that changes the subject also writes the step that explains it,
 * so the ledger cannot drift from the state.
 */
export class Passage<G extends Game = Game> {
  readonly play: Play<G>;
  readonly cause: Cause;
  /** Who learns that it happened. */
  readonly visibility: Visibility;
  luck: Luck | undefined;
  private readonly about: Combatant<G>;
  private readonly source: { id: string; name: string; visibility: Visibility } | undefined;
  private readonly steps: ((sees: Sees) => Step | undefined)[] = [];
  private throws: Map<Die, { both: Die[]; visibility: Visibility }> | undefined;
  private told: Map<Term, Visibility> | undefined;
  private unshared: Map<string | undefined, number> | undefined;

  constructor(play: Play<G>, subject: Combatant<G>, cause: Cause) {
    this.play = play;
    this.about = subject;
    this.cause = cause;
    this.visibility = both(whoSees(play.state, subject), whoKnowsOf(play.state, cause));
    const source = cause.source === null ? undefined : play.state.combatants.get(cause.source);
    this.source = source && { id: source.id, name: source.name, visibility: whoSees(play.state, source) };
  }

  /** The subject as it now is. */
  get subject(): Combatant<G> {
    return this.play.current(this.about);
  }

  die(purpose: Purpose, sides: number): Die {
    const { play, luck } = this;
    const first = play.rollDie(purpose, sides, this.visibility);
    if (luck?.purpose !== purpose) return first;
    const second = play.rollDie(purpose, sides, this.visibility);
    const kept = second.face !== first.face && second.face > first.face === luck.isGood ? second : first;
    const both = [first, second].map((die): Die => (die === kept ? die : { ...die, dropped: true }));
    this.throws = (this.throws ?? new Map()).set(kept, { both, visibility: luck.visibility });
    return kept;
  }

  /** Rolls without writing a step. */
  dice(purpose: Purpose, { dice }: DiceExpression): Die[] {
    const rolled: Die[] = [];
    for (const { count, sides } of dice)
      for (let index = 0; index < count; index++) rolled.push(this.die(purpose, sides));
    return rolled;
  }

  /** Rolls an amount of damage or healing, which is never less than 0. */
  roll(
    label: string,
    amount: DiceExpression,
    {
      purpose = "damage",
      divisor = 1,
      type,
      house,
    }: { purpose?: Purpose; divisor?: number; type?: string } & Marking = {},
  ): Rolled {
    const dice = this.dice(purpose, amount);
    const total = Math.max(0, Math.floor((sumOf(dice) + amount.bonus) / divisor));
    const step: StepOf<"rolled"> = { kind: "rolled", label, dice, total };
    if (type) step.type = type;
    if (amount.bonus !== 0) step.bonus = amount.bonus;
    if (divisor > 1) step.divisor = divisor;
    this.write(marked(step, house));
    return { dice, total: purpose === "damage" ? this.shareOf(total, type) : total };
  }

  /** Each type is rounded down once, however many rolls it comes in. */
  private shareOf(total: number, type: string | undefined): number {
    const { share = 1 } = this.cause;
    if (share === 1) return total;
    const before = this.unshared?.get(type) ?? 0;
    this.unshared = (this.unshared ?? new Map()).set(type, before + total);
    const kept = Math.floor((before + total) * share) - Math.floor(before * share);
    this.adjust(share < 1 ? "The save halves it" : "The critical failure doubles it", kept - total, {
      type,
      house: true,
    });
    return kept;
  }

  test({ label, dice, outcome, mark, modifiers = [], roller, needs, eases = [], why, numbersOf, house }: Test): void {
    const { state } = this.play;
    const whoSeesTotal = whoReadsSheet(state, roller ?? this.subject);
    const whoSeesNeed = numbersOf === null ? "everyone" : whoReadsSheet(state, numbersOf ?? this.subject);
    for (const term of modifiers) if (term.visibility) this.tell(term, whoSeesTotal);
    if (needs !== undefined) for (const term of eases) this.tell(term, whoSeesNeed);
    this.steps.push((sees) => {
      const step: StepOf<"tested"> = { kind: "tested", label, dice: this.diceFor(dice, sees), outcome };
      const counted = modifiers.length > 0 && sees(whoSeesTotal) ? termsFor(modifiers, sees) : [];
      if (counted.length > 0) [step.modifiers, step.total] = [counted, counted.reduce(addTerm, sumOf(dice))];
      if ((needs !== undefined || why) && sees(whoSeesNeed)) {
        const eased = needs === undefined ? [] : termsFor(eases, sees);
        if (needs !== undefined) step.needs = needs - eased.reduce(addTerm, 0);
        const reasons = eased.reduce(
          (text, each) => `${text}${text && ", "}${signed(-each.amount)} ${each.label}`,
          why ?? "",
        );
        if (reasons) step.why = reasons;
      }
      if (mark) step.mark = mark;
      return marked(step, house);
    });
  }

  /** Whether a test has shown this term to the viewer. */
  hasTold(term: Term, sees: Sees): boolean {
    const visibility = this.told?.get(term);
    return visibility !== undefined && sees(visibility);
  }

  private tell(term: Term, visibility: Visibility): void {
    this.told = (this.told ?? new Map()).set(term, visibility);
  }

  private diceFor(dice: Die[], sees: Sees): Die[] {
    const { throws } = this;
    if (!throws) return dice;
    return dice.flatMap((die) => {
      const thrown = throws.get(die);
      return thrown && sees(thrown.visibility) ? thrown.both : die;
    });
  }

  /** Raises or lowers what was rolled. */
  adjust(label: Words, amount: number, { type, house }: { type?: string } & Marking = {}): void {
    this.steps.push((sees) => {
      const step: StepOf<"adjusted"> = { kind: "adjusted", label: wordsFor(label, sees), amount: amount || 0 };
      if (type) step.type = type;
      return marked(step, house);
    });
  }

  /** A defence that was outranked or bypassed. Those who do not know the subject's defences are not told of it. */
  ignore(label: string, why: string): void {
    this.write({ kind: "ignored", label, why }, whoKnowsDefences(this.play.state, this.subject));
  }

  /** Names a defence exactly for those who know the subject's defences, and loosely for the rest. */
  defence(exactly: string, loosely: string): Words {
    return guarded(whoKnowsDefences(this.play.state, this.subject), exactly, loosely);
  }

  /** States the damage after defences. The ruleset then takes it from the pools with `setPool`. */
  deal(amount: number, kind: { type?: string; apart?: string } = {}): void {
    this.write({ kind: "dealt", amount, ...kind });
    if (amount > 0 && kind.type) this.hurtBy(kind.type);
  }

  /** Remembers a type of damage for the subject's `hurtBy` tests, which must not give silent damage away. */
  hurtBy(type: string): void {
    const { subject, play, cause } = this;
    if (!cause.secret && asks(subject, "hurtBy") && !subject.hurtBy.includes(slug(type)))
      play.update(subject, { hurtBy: [...subject.hurtBy, slug(type)] });
  }

  /** Words that come out empty for a viewer write no step for it. */
  note(words: Words, { house }: Marking = {}): void {
    this.steps.push((sees) => {
      const text = wordsFor(words, sees);
      return text ? marked({ kind: "noted", text }, house) : undefined;
    });
  }

  write(step: Step, visibility: Visibility = "everyone"): void {
    this.steps.push((sees) => (sees(visibility) ? step : undefined));
  }

  /** Replaces a pool. The GM is told of the true change, and the others of the apparent one. */
  setPool(id: string, { value, max, apparent }: Pool): void {
    const { subject, play } = this;
    const before = subject.pools[id];
    if (!before) throw new Error(`${subject.name} has no pool "${id}".`);
    const isMasked = apparent && (apparent.value !== value || apparent.max !== max);
    const after: Pool = isMasked
      ? { value, max, apparent: { value: apparent.value, max: apparent.max } }
      : { value, max };
    play.update(subject, { pools: { ...subject.pools, [id]: after } });
    const label = play.ruleset.pools.find((pool) => pool.id === id)?.label ?? id;
    const visibility = whoSeesPools(play.state, subject);
    this.steps.push((sees) => {
      if (!sees(visibility)) return undefined;
      const isMaskedFromViewer = (before.apparent || after.apparent) && !sees(gmOnly);
      return isMaskedFromViewer
        ? applied(id, label, before.apparent ?? before, after.apparent ?? after)
        : applied(id, label, before, after);
    });
  }

  /** Adds to a pool or takes from it, within 0 and its max. Returns what did not fit. */
  changePool(id: string, amount: number): number {
    const pool = this.subject.pools[id];
    if (!pool) return Math.abs(amount);
    const value = Math.max(0, Math.min(pool.max, pool.value + amount));
    this.setPool(id, { value, max: pool.max });
    return Math.abs(pool.value + amount - value);
  }

  setStatus(status: Status): void {
    if (this.subject.status === status) return;
    if (this.subject.status === "up") this.play.reactions.toFall(this, this.about);
    this.play.update(this.subject, { status });
    this.write({ kind: "status", status });
  }

  viewFor(sees: Sees): PassageView | undefined {
    if (!sees(this.visibility)) return undefined;
    const steps = this.steps.map((step) => step(sees)).filter((step) => step !== undefined);
    if (steps.length === 0) return undefined;
    const { about, source } = this;
    const view: PassageView = {
      title: wordsFor(this.cause.title, sees),
      subject: { id: about.id, name: about.name },
      steps,
    };
    if (source && sees(source.visibility)) view.source = { id: source.id, name: source.name };
    if (this.cause.secret) view.secret = true;
    return view;
  }
}

function termsFor(terms: readonly Term[], sees: Sees): Modifier[] {
  const told: Modifier[] = [];
  for (const { label, amount, whoKnows = "everyone", visibility = "everyone" } of terms)
    if (amount !== 0 && sees(visibility)) told.push({ label: sees(whoKnows) ? label : "an ability", amount });
  return told;
}

function addTerm(sum: number, { amount }: Modifier): number {
  return sum + amount;
}

function marked(step: Step, house: boolean | undefined): Step {
  if (house) step.house = true;
  return step;
}

function applied(pool: string, label: string, from: Level, to: Level): Step | undefined {
  if (from.value === to.value && from.max === to.max) return undefined;
  const step: StepOf<"applied"> = { kind: "applied", pool, label, from: from.value, to: to.value };
  if (from.max !== to.max) step.max = { from: from.max, to: to.max };
  return step;
}
