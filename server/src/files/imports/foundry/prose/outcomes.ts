// What befalls a creature, in the rulebook's words: "takes 2d6 fire damage and is slowed 1 for 1 round".
import type { AbilityStep, GiveStep, Grant } from "@affray/shared/protocol/steps";
import { slug } from "@affray/shared/wording";
import type { Conversion } from "../conversion.ts";
import { squares } from "../conversion.ts";
import { conditionName, endsByItself, giving, ruleOf } from "./conditions.ts";
import {
  creature,
  dice,
  duration,
  feet,
  isFlavour,
  its,
  meaningOf,
  Phrases,
  phrase,
  type Row,
  roundsOf,
  sentencesOf,
} from "./phrases.ts";

/** The ability or spell whose words are read. Its user is "you". */
export interface Source {
  conversion: Conversion;
  name: string;
  traits: readonly string[];
  /** How long what it gives lasts, where the words do not say. */
  rounds?: number | undefined;
  /** The steps of the creature's venom or disease of this name. */
  exposure?: (name: string) => AbilityStep[] | undefined;
}

export interface Outcome {
  steps: AbilityStep[];
  /** In their place on a critical failure, if a bracket says so. */
  critical?: AbilityStep[] | undefined;
  /** Of the damage at stake, as in "takes half damage". */
  share?: number | undefined;
  /** Every word was understood, and all of it is played. */
  whole: boolean;
}

export const damageType =
  "(?:bludgeoning|piercing|slashing|bleed|acid|cold|electricity|fire|sonic|force|vitality|void|positive|negative|mental|poison|spirit|precision)";
const part = `${dice} (?:persistent )?${damageType}(?: damage)?`;
/** "2d6 fire damage and 1d4 persistent bleed" */
export const damage = `(${part}(?:(?:,| and|, and| plus) ${part}){0,3})`;

export function profileOf(words: string, { conversion, traits }: Source): string | undefined {
  const found = words.toLowerCase().matchAll(new RegExp(`(${dice}) (persistent )?(${damageType})`, "g"));
  const parts = [...found].map(([, rolled = "", persistent, type = ""], index) => ({
    amount: adjusted(rolled, index === 0 ? conversion.adjustment : 0),
    type,
    category: persistent || type === "bleed" ? "persistent" : type === "precision" ? type : undefined,
  }));
  return parts.length > 0 ? conversion.terms.profile(parts, traits) : undefined;
}

function adjusted(rolled: string, by: number): string {
  const plain = rolled.replaceAll(" ", "");
  return by === 0 ? plain : `${plain}${by > 0 ? "+" : ""}${by}`;
}

const rolls = new Map<string, Grant["to"]>([
  ["attack rolls", "attack"],
  ["ac", "defence"],
  ["saves", "save"],
  ["saving throws", "save"],
  ["fortitude saves", "fortitude"],
  ["reflex saves", "reflex"],
  ["will saves", "will"],
  ["damage rolls", "damage"],
  ["speed", "speed"],
  ["speeds", "speed"],
]);
const roll = `(?:all )?(?:${its} |your )?(?:${[...rolls.keys()].reverse().join("|")})`;
/** "a -1 status penalty to attack rolls and AC" */
export const modifier = String.raw`an? ([+-]\d{1,2})(-foot)? (?:(status|circumstance|item) )?(?:bonus|penalty) (?:to|on) (${roll}(?:(?:,| and|, and) ${roll}){0,3})`;

export function grantsOf(by: string, isFeet: string, kind: string, list: string): Grant[] {
  const named = list.toLowerCase().split(/,? and |, /);
  const amount = isFeet ? Math.trunc(Number(by) / 5) : Number(by);
  return named.flatMap((words) => {
    const to = rolls.get(words.replace(/^(?:all )?(?:its |their |his |her |your )?/, ""));
    return to ? { to, by: amount, ...(kind && { kind }) } : [];
  });
}

/** Whoever bears this is passed over by the ability of that name. */
export function immunityTo(name: string): { id: string; label: string; text: string } {
  const short = name.slice(0, 60);
  return { id: `immune-to-${slug(short)}`, label: `Immune to ${short}`, text: "That ability no longer affects it." };
}

const shares: Record<string, number> = { no: 0, half: 0.5, full: 1, the: 1, normal: 1, double: 2 };

function clausesFor(source: Source): Row<Partial<Outcome>>[] {
  const { conversion, name, exposure } = source;
  const only = (step: AbilityStep): Partial<Outcome> => ({ steps: [step] });
  return [
    [phrase`unaffected|no effect`, () => ({ share: 0 })],
    [phrase`(?:the )?(no|half|full|normal|double|the) damage`, (share) => ({ share: shares[share.toLowerCase()] })],
    [
      phrase`${damage}`,
      (words) => {
        const profile = profileOf(words, source);
        return profile === undefined ? undefined : only({ damage: profile });
      },
    ],
    [
      phrase`(?:the |knocked )?${conditionName}(?: (\d{1,2}))?(?: condition)?`,
      (condition, value) => {
        const { step, whole } = giving(conversion.terms, condition, Number(value) || undefined);
        return { steps: [step], whole };
      },
    ],
    [
      phrase`(?:pushed|knocked)(?: back| away)? (up to )?${feet}(?: back| (?:directly )?away(?: from (?:you|it|them)(?:self)?)?)?`,
      (isMost, far) => ({ steps: [{ push: squares(Number(far)) }], whole: !isMost }),
    ],
    [phrase`pulled ${feet} (?:towards?|closer to) you`, (far) => only({ push: -squares(Number(far)) })],
    [
      phrase`${modifier}`,
      (by, isFeet, kind, list) => {
        const rule = { id: `${slug(name.slice(0, 60))}-effect`, label: name.slice(0, 60) };
        return only({ give: { ...rule, grants: grantsOf(by, isFeet, kind, list) } });
      },
    ],
    [
      phrase`(?:temporarily )?immune(?: to ([^,()]{1,60}?))?(?= for \d)`,
      (what) =>
        !what ||
        what.toLowerCase().replace(/s$/, "").endsWith(name.toLowerCase().replace(/s$/, "")) ||
        /^(?:this|the) (?:ability|effect|aura)$/.test(what)
          ? only({ give: immunityTo(name) })
          : undefined,
    ],
    [
      phrase`(?:exposed to )?([a-z' -]{3,60}?)(?=$|,| and )`,
      (affliction) => {
        const steps = exposure?.(affliction);
        return steps && { steps };
      },
    ],
  ];
}

type Lasting = Pick<GiveStep, "rounds" | "until"> & { escape?: number; isRough?: boolean };

const lastings: Row<Lasting>[] = [
  [
    phrase`for (?:the next )?${duration}`,
    (amount, unit) => {
      const rounds = roundsOf(amount, unit);
      return rounds === undefined ? undefined : { rounds };
    },
  ],
  [phrase`until the end of (?:${its}|the ${creature}'s) next turn`, () => ({ until: "turn-end" })],
  [phrase`until the (?:start|beginning) of your next turn`, () => ({ rounds: 1 })],
  [phrase`until (?:the end of your next turn|${its} next turn begins)`, () => ({ rounds: 1, isRough: true })],
  [
    /(?:(?:by|in) [a-z ]{1,30})?\(Escape DC (\d+)\)|until (?:it|they) Escapes? \(?DC (\d+)\)?/i,
    (dc, other) => ({ escape: Number(dc || other) }),
  ],
];

/** A duration is for the last condition named, and for those before it that would otherwise never end. */
function lasting(steps: readonly AbilityStep[], { escape: dc, isRough: _, ...time }: Lasting): AbilityStep[] {
  return steps.map((step, index) => {
    if (!("give" in step) || (endsByItself(step) && (index < steps.length - 1 || step.until))) return step;
    const rule = ruleOf(step);
    if (dc && rule) return { ...step, give: { ...rule, escape: { actions: 1, save: "reflex", dc } } };
    if (step.give !== "stunned") return { ...step, ...time };
    if (typeof time.rounds !== "string") return { ...step, value: time.rounds ?? 1 };
    return { give: { id: "stunned-awhile", label: "Stunned", stopsActing: true }, ...time };
  });
}

function kindOf(step: AbilityStep): string | undefined {
  if ("give" in step) return ruleOf(step)?.label;
  return "push" in step ? "push" : undefined;
}

/** Each change takes the place of the step of its kind, and keeps that one's duration if it has none. */
export function amended(steps: readonly AbilityStep[], changes: readonly AbilityStep[]): AbilityStep[] {
  const isLike = (a: AbilityStep) => (b: AbilityStep) => kindOf(a) !== undefined && kindOf(a) === kindOf(b);
  const kept = steps.filter((step) => !changes.some(isLike(step)));
  return kept.concat(
    changes.map((change) => {
      const old = steps.find(isLike(change));
      const rounds = old && "give" in old && old.rounds;
      return rounds && "give" in change && !change.rounds && !change.until ? { ...change, rounds } : change;
    }),
  );
}

/** "The duration is 1 minute", and nothing more. */
export function newDurationIn(words: string): number | string | undefined {
  const lead = "(?:(?:the duration is|(?:it|this|the effect|the condition) lasts) )?(?:for )?";
  return meaningOf(words.replace(/\.$/, ""), [[phrase`${lead}${duration}`, roundsOf]]);
}

/** With another duration for all that had one. */
export function lengthened(steps: readonly AbilityStep[], rounds: number | string): AbilityStep[] {
  return steps.map((step) => ("give" in step && step.rounds ? { ...step, rounds } : step));
}

const subject = phrase`(?:the|that|each|a) (?:triggering )?${creature}|creatures|the attacker|it|they`;
const verb = phrase`(?:also |then )?(?:is|are|be|becomes?|gains?|falls?|takes?|suffers?)(?: also| then)?|it's(?: also)?|also`;
const joint = /(?:, ?)?(?:and|plus|but)\b|,/;
const qualifier = phrase`if|unless|instead|only|except|provided|^or`;
/** Unread, this may say when a condition ends. */
export const tellsAnEnd = phrase`for|until|while|as long as|lasts?|duration|ends?|new save`;

export function withoutEndless(steps: readonly AbilityStep[]): AbilityStep[] {
  return steps.filter((step) => !("give" in step) || endsByItself(step));
}

function readSentence(sentence: string, source: Source, clauses: Row<Partial<Outcome>>[]): Outcome {
  const words = new Phrases(sentence);
  const [bracket] = words.cut(/\(([^()]+?),? on a critical failure\)/) ?? [];
  const outcome: Outcome = { steps: [], whole: true };
  do {
    const unread = words.rest;
    words.take(subject);
    words.take(verb);
    const clause = words.takeOne(clauses);
    const time = clause && words.takeOne(lastings);
    if (/^(?:as|from|by) (?!long|well)/.test(words.rest) && isFlavour(words.rest)) words.rest = "";
    if (!clause || (words.rest && joint.exec(words.rest)?.index !== 0)) {
      words.rest = unread;
      break;
    }
    outcome.steps.push(...(clause.steps ?? []));
    if (time) outcome.steps = lasting(outcome.steps, time);
    outcome.share ??= clause.share;
    outcome.whole &&= clause.whole !== false && !time?.isRough;
  } while (words.take(joint));

  // What is left over may limit what was read: to some creatures, or to some time.
  if (qualifier.test(words.rest) || /^[^,]*\bor (?:is|be|becomes?|takes?)\b/.test(words.rest))
    return { steps: [], whole: false };
  if (tellsAnEnd.test(words.rest)) outcome.steps = withoutEndless(outcome.steps);
  outcome.whole &&= !words.rest;
  return bracket ? withBracket(outcome, bracket, source, clauses) : outcome;
}

function withBracket(outcome: Outcome, bracket: string, source: Source, clauses: Row<Partial<Outcome>>[]): Outcome {
  const words = new Phrases(bracket);
  const [, isMore] = /^(?:or|(and|plus|also)) /.exec(bracket) ?? [];
  words.take(phrase`or|and|plus`);
  const rounds = newDurationIn(words.rest);
  if (rounds) return { ...outcome, critical: lengthened(outcome.steps, rounds) };
  const { steps, whole, share } = readSentence(words.rest, source, clauses);
  const critical = amended(outcome.steps, steps);
  // "(paralyzed on a critical failure)" could be as well or instead.
  const isClear = isMore || critical.length < outcome.steps.length + steps.length;
  if (!isClear || share !== undefined) return { ...outcome, whole: false };
  return { ...outcome, critical, whole: outcome.whole && whole };
}

/** Reads as far as the first sentence that it does not know, since the rest may hang on that one. */
export function readOutcome(words: string, source: Source): Outcome {
  const clauses = clausesFor(source);
  const all: Outcome = { steps: [], whole: true };
  const timed = (steps: AbilityStep[]): AbilityStep[] =>
    steps.map((step) =>
      source.rounds && "give" in step && !endsByItself(step) ? { ...step, rounds: source.rounds } : step,
    );
  for (const sentence of sentencesOf(words)) {
    const { steps, critical, share, whole } = readSentence(sentence, source, clauses);
    if (critical || all.critical) all.critical = [...(all.critical ?? all.steps), ...timed(critical ?? steps)];
    all.steps.push(...timed(steps));
    all.share ??= share;
    all.whole &&= whole;
    if (whole || steps.length > 0) continue;
    if (!tellsAnEnd.test(sentence)) break;
    return { ...all, steps: withoutEndless(all.steps), critical: all.critical && withoutEndless(all.critical) };
  }
  return all;
}
