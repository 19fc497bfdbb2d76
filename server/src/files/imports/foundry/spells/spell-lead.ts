// The sentences before a spell's degrees. Its fields say how much and which save, but only these say when and to whom.
import type { AbilityTest } from "@affray/shared/protocol/steps";
import type { Paragraph } from "../markup/markup.ts";
import { conditionName } from "../prose/conditions.ts";
import { isDegree } from "../prose/degrees.ts";
import { creature, isFlavour, phrase, sentencesOf } from "../prose/phrases.ts";
import type { DamagePart } from "../terms.ts";
import { type Aim, sortOf } from "./spell-aim.ts";
import type { Amount } from "./spell-amounts.ts";
import { damageAmount } from "./spell-heightening.ts";

/** These say no more than the fields do. */
const stock = new RegExp(
  [
    "(?:when|as) you Cast (?:the|this) Spell",
    String.raw`\(?(?:and |or )?double damage on a critical (?:hit|success)\)?`,
    "if you hit(?=,)|on a (?:hit|success)",
    "(?:(?:make|attempt) an?|your) (?:ranged |melee )?spell attack(?: roll)?",
    "(?:with |must )?(?:(?:attempt|make)s? )?(?:an? )?(?:basic )?(?:Fortitude|Reflex|Will) sav(?:ing throw|e)s?",
    "(?:the|with) effects? (?:is |are )?(?=depend|determined|based)|to determine the effects?",
    "^on a critical (?:hit|success), the target takes double damage$",
  ].join("|"),
  "gi",
);
/** What follows one of these may not happen at the casting. */
const delay = phrase`if|unless|when(?:ever)?|(?:each|next|first|any) time|later|after(?:wards?)?|once|sustain\w*|choose|enters?|entering|cross\w+|(?:start|end|begin)\w* (?:of )?(?:its|their|your|each|the)|(?:each|every|per) (?:round|turn|minute)|strikes? (?:with|deals?)|you can(?! see)`;
/** A sentence with one of these is not for all whom the spell reaches, or not all that it deals. */
const limit = phrase`instead|extra|additional|temporary|except|only|while|critical\w*|(?:that|who) fails?|or (?:smaller|larger)|${creature} (?:that|who|with|without)|other than|you (?:take|regain)|(?:^|each |all |any |every |to )(?!(?:the|a|each|all|your|living|undead|nearby|other) )[a-z-]+ creatures?`;
const aSave = phrase`(?:an?|another) (?:\w+ ){0,2}sav(?:e|ing throw)`;
const choiceOfForm = /^if you Cast (?:this|the) Spell with \d actions?,/i;
const reached =
  /(?:^|\b(?:each|to|all) )(?:your )?(?:living |undead )?(?:creatures?|enemy|enemies|foes?|ally|allies)\b/gi;
/** As rules, these have a capital or a distance. */
const scenery = /\b(?:leaps|strikes|flies|jumps|push(?:es)?|knocks)\b|\d+-foot (?:emanation|burst|cone|line)/g;
const rider = new RegExp(
  `^(?:on a (critical )?failure|if (?:the ${creature}|a ${creature}|it) (critically )?fails(?: (?:the|its) sav(?:e|ing throw))?|(?:an?|any|each) ${creature} that (critically )?fails(?: (?:the|its) sav(?:e|ing throw))?|.* must succeed at an? \\w+ sav(?:e|ing throw) or),? `,
  "i",
);
const extras = [
  /^If the target has the (?<trait>[a-z]+) trait, (?:you deal|it takes) an (?:extra|additional) (?<amount>\S+) (?<type>[a-z]+) damage$/,
  /^(?<amount>\S+) additional (?<type>[a-z]+) damage to (?<trait>[a-z]+) creatures$/,
];
/** Where one sentence goes on to a case of its own. */
const asides = /, (?:plus (?=\S+ additional )|and (?=on a critical))/;

export class Lead {
  readonly #sentences: string[];
  readonly #read = new Set<string>();
  readonly #hasOtherHeadings: boolean;
  /** The description's own, and sentences such as "On a critical failure, ..." in the same form. */
  readonly degrees: Paragraph[];
  /** Those whom the sentences single out in an area. */
  sort: Aim["fields"] = {};

  constructor(body: readonly Paragraph[]) {
    this.#sentences = body
      .flatMap(({ heading, words }) => (heading ? [] : sentencesOf(words)))
      .flatMap((sentence) => sentence.split(asides));
    this.#hasOtherHeadings = body.some((paragraph) => paragraph.heading && !isDegree(paragraph));
    this.degrees = body.filter(isDegree);
  }

  has(pattern: RegExp): boolean {
    return this.#sentences.some((sentence) => pattern.test(sentence));
  }

  /** The first sentence that matches, if it and all before it happen at once, and it is for all who are reached. */
  plainly(pattern: RegExp): string | undefined {
    const place = this.#sentences.findIndex((sentence) => pattern.test(sentence));
    const bare = this.#sentences.slice(0, place + 1).map((sentence) => sentence.replace(stock, ""));
    const last = bare.at(-1);
    const isDelayed = bare.some(
      (sentence) => delay.test(sentence) && (sentence === last || !choiceOfForm.test(sentence)),
    );
    if (last === undefined || limit.test(last) || isDelayed) return undefined;
    this.sort = { ...sortOf(last.match(reached)?.join(" ").toLowerCase() ?? ""), ...this.sort };
    return this.#sentences[place];
  }

  /** The amounts that are simply dealt, with any persistent damage that only the same sentence has. */
  damage(amounts: readonly Amount[]): DamagePart[] {
    const [first] = amounts;
    const sentence = first && this.plainly(naming(first.amount, " "));
    if (!first || !sentence?.includes(first.type)) return [];
    const named = [...sentence.matchAll(damageAmount)].map(([, amount = "", persistent, type = ""]) => ({
      amount,
      type,
      category: persistent?.trim(),
    }));
    const other = /\bor (\d\S*)/.exec(sentence)?.[1];
    if (other && other !== first.amount) return [];
    const dealt = [
      ...amounts.filter(
        ({ amount, type, category }) =>
          category !== "splash" && naming(amount, " ").test(sentence) && sentence.includes(type),
      ),
      ...named.filter(({ category }) => category && !amounts.some((each) => each.category === category)),
    ];
    const rest = dealt.reduce(
      (words, { amount }) => words.replace(naming(amount, "(?: [a-z]+){0,2}? damage"), ""),
      sentence,
    );
    this.#accept(sentence, rest);
    return dealt;
  }

  heals({ written, amount }: Amount): boolean {
    const pattern = naming(`${written}|${amount}`, " Hit Points");
    const sentence = this.plainly(pattern);
    if (!sentence || !/\b(?:regain|restor|heal|recover)/.test(sentence)) return false;
    this.#accept(sentence, sentence.replace(pattern, "").replace(/\b(?:regain|heal)s?\b/, ""));
    return true;
  }

  /** More damage for a target that has a trait. */
  extra(): { test: AbilityTest; part: DamagePart } | undefined {
    const [found] = this.#sentences.flatMap((sentence) => extras.map((each) => each.exec(sentence))).filter(Boolean);
    const { trait, amount = "", type = "" } = found?.groups ?? {};
    if (!found || !trait) return undefined;
    this.#read.add(found.input);
    return { test: { targetIs: trait }, part: { amount, type } };
  }

  /** Moves what hangs on failing the spell's save to the degrees, as far as any talk of another save or a later time. */
  takeRiders(save: string): void {
    let saves = 0;
    for (const sentence of this.#sentences) {
      const [opening, ...critical] = rider.exec(sentence) ?? [];
      const named = aSave.exec(sentence)?.[0].toLowerCase();
      if (named && (++saves > 1 || !named.includes(save))) return;
      if (!opening && delay.test(sentence.replace(stock, ""))) return;
      const heading = critical.some(Boolean) ? "Critical Failure" : "Failure";
      if (!opening || this.degrees.some((each) => each.heading === heading)) continue;
      const words = `${heading === "Failure" ? "" : "As failure, and "}${sentence.slice(opening.length)}`;
      this.degrees.push({ heading, words, tags: [] });
      this.#read.add(sentence);
    }
  }

  pass(pattern: RegExp): void {
    for (const sentence of this.#sentences) if (pattern.test(sentence)) this.#read.add(sentence);
  }

  /** Each sentence has been read, or has no rule in it. */
  get whole(): boolean {
    return !this.#hasOtherHeadings && this.#sentences.every((each) => this.#read.has(each) || saysNothing(each));
  }

  #accept(sentence: string, rest: string): void {
    if (saysNothing(rest)) this.#read.add(sentence);
  }
}

/** Matches any of some amounts, such as "2d6+4|3d6+4", before `following`. */
export function naming(amounts: string, following: string): RegExp {
  return new RegExp(`(?<![\\w+-])(?:${amounts.replaceAll("+", " ?\\+ ?")})${following}`);
}

function saysNothing(sentence: string): boolean {
  const rest = sentence.replace(stock, "").replace(scenery, "");
  return isFlavour(rest) && !phrase`${conditionName}|counteract\w*`.test(rest);
}
