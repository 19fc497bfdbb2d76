// Sentences in which a creature moves and Strikes: "Strides twice and makes two claw Strikes".
import { averageOf, parseDice } from "@affray/shared/dice/expression";
import type { StrikeStep } from "@affray/shared/protocol/steps";
import { isRefusal } from "@affray/shared/refusal";
import { type Conversion, type Strike, squares } from "../conversion.ts";
import { damageType, profileOf } from "../prose/outcomes.ts";
import {
  count,
  countOf,
  creature,
  dice,
  feet,
  isFlavour,
  its,
  meaningOf,
  Phrases,
  phrase,
  type Row,
} from "../prose/phrases.ts";
import { manoeuvreName, manoeuvreOf } from "./manoeuvres.ts";
import { byHand, type Draft, type Reading, reachOf, several, strikesNamed } from "./reading.ts";

function averageDamage({ item }: Strike): number {
  const amounts = Object.values(item.damageRolls).map(({ damage }) => parseDice(damage));
  return amounts.reduce((sum, each) => sum + (isRefusal(each) ? 0 : averageOf(each)), 0);
}

/** Where any melee Strike will do: the hardest one, and beyond its reach the longest. */
export function bestStrike(strikes: readonly Strike[]): StrikeStep[] {
  const melee = strikes.filter(({ isMelee }) => isMelee).sort((a, b) => averageDamage(b) - averageDamage(a));
  const [hardest] = melee;
  const longest = melee.find(({ range }) => range === reachOf(melee));
  if (!hardest) return [];
  if (!longest || longest.range <= Math.max(1, hardest.range)) return [{ strike: hardest.id }];
  const near = { within: Math.max(1, hardest.range) };
  return [
    { strike: longest.id, if: [{ not: near }] },
    { strike: hardest.id, if: [near] },
  ];
}

/** More damage for a Strike. With no type stated, it is of the Strike's own. */
export function extraFor(strike: Strike, amount: string, type: string, reading: Reading): string | undefined {
  const { terms } = reading.conversion;
  if (type === "precision") return `${amount} precision`;
  if (type) return profileOf(`${amount} ${type}`, { ...reading, traits: [] });
  const own = Object.values(strike.item.damageRolls).find(({ category }) => !category)?.damageType;
  return own && terms.profile([{ amount, type: own }]);
}

export const extraDamage = `(?:an? )?(?:extra |additional )?(${dice}) (?:extra |additional )?(?:((?:persistent )?${damageType}) )?damage`;

const gait = "(?:Strides?|Fl(?:y|ies)|Swims?|Burrows?|Climbs?|Leaps?|jumps?)";
const times: Record<string, number> = { half: 0.5, twice: 2, double: 2, "three times": 3, triple: 3 };
const multiple = `(${Object.keys(times).join("|")})`;

/** The board has only ground, so any other way to move is rough. */
function takeMove(words: Phrases, conversion: Conversion): { move: number; isRough: boolean } | undefined {
  return words.takeOne([
    [
      phrase`(${gait}(?:,? (?:or )?${gait})*)(?: (?:up to )?${multiple})?( (?:up to )?(?:${its} |your )(?:fly |land |swim |normal |full )?Speed)?(?: up to ${feet})?( in a straight line)?`,
      (gaits, often, bySpeed, far, isStraight) => {
        const way = /Stride/i.test(gaits)
          ? "stride"
          : /fly|swim|burrow|climb/.exec(gaits.toLowerCase().replace("ies", "y"))?.[0];
        const isLeap = /^(?:leap|jump)/i.test(gaits);
        const most =
          way === "stride" || (isLeap && (bySpeed || far)) ? conversion.speed : conversion.speedBy(way ?? "");
        const move = far && most ? squares(Number(far)) : Math.floor(most * (times[often.toLowerCase()] ?? 1));
        return move > 0 ? { move, isRough: way !== "stride" || isStraight !== "" } : undefined;
      },
    ],
  ]);
}

/** With one of these unread, a move is not the point of the action. */
export const fighting = phrase`strikes?|attacks?|damag\w+|sav(?:es?|ing)|checks?|attempts?|uses?|DC`;

const attackPenalty = `(?:(?:your|${its}|the) )?(?:multiple attack )?penalty`;

/** What may follow the Strikes, in their sentence or as one of its own. Each row changes the draft. */
function mannersFor(draft: Draft, reading: Reading): Row<true>[] {
  const strikes = draft.do.filter((step) => "strike" in step);
  const isOneKind = strikes.every(({ strike }) => strike === strikes[0]?.strike);
  const set = (fields: Partial<Draft>): true => {
    Object.assign(draft, fields);
    return true;
  };
  const each = (fields: Partial<StrikeStep>): true => {
    for (const step of strikes) Object.assign(step, fields);
    return true;
  };
  const these =
    "(?:(?:this|the|that|each) (?:Strike|attack)|this|both|(?:these|both|the|all(?: [a-z]+)?) (?:attacks|Strikes))";
  return [
    [phrase`in (?:any|either) order|at the end of (?:that|the|this|${its}) (?:movement|move|Stride)`, () => true],
    [
      phrase`at any point (?:during|along|in) (?:that|the|this|${its}) (?:movement|move|way)`,
      () => set({ partial: true }),
    ],
    [
      phrase`(?:each )?against (?:a )?different ${creature}(?: within reach)?|each Strike must target a different ${creature}`,
      () =>
        isOneKind && strikes.length > 1
          ? set({ do: strikes.slice(0, 1), targets: strikes.length, distinct: true })
          : undefined,
    ],
    [
      phrase`against (?:any )?${count} (?:adjacent |different )?${creature}.*`,
      (many) =>
        isOneKind && strikes.length > 1 && strikes.length === countOf(many)
          ? set({ do: strikes.slice(0, 1), targets: strikes.length, distinct: true, partial: true })
          : undefined,
    ],
    [
      phrase`(?:against|on|targeting) an? (?:${creature} (?:it is|it's|they are|they're|you is) grabbing|${creature} (?:it|they|you) ha(?:s|ve) grabbed(?: or restrained)?)`,
      () => set({ if: [...draft.if, { gaveTarget: "grabbed" }] }),
    ],
    [
      // Here each has its own roll.
      phrase`and compares? (?:the|${its}) attack roll(?: result)? to the ACs? of up to ${count} ${creature}.*`,
      (many) => each({ samePenalty: true }) && set({ targets: countOf(many), distinct: true, partial: true }),
    ],
    [
      phrase`(?:against|on|targeting) an? (prone|off-guard|frightened) ${creature}`,
      (id) => set({ if: [...draft.if, { targetHas: id.toLowerCase() }] }),
    ],
    [
      phrase`(?:(?:all|both) )?(?:against|on|at|targeting) (?:(?:the (?:same|triggering|grabbed)|a single|one|an?|that|the) (?:${creature}|attacker)(?: within (?:${its} )?reach)?|it|them)`,
      () => true,
    ],
    [
      phrase`(?:each )?(?:with|at|taking) an? ([+-]\d) (?:circumstance |status )?(?:bonus|penalty)(?: to the attack rolls?)?(?! to| on)`,
      (by) => each({ modifier: Number(by) }),
    ],
    [
      phrase`(?:that|${these}|if (?:it|${these}) hits, it) deals? (?=.{0,12}(?:extra|additional))${extraDamage}|with an? \+(\d+) \w+ bonus to (?:the )?damage(?: rolls?)?`,
      (amount, type, bonus) => {
        const strike = reading.conversion.strikes.find(({ id }) => id === strikes[0]?.strike);
        const extra = strike && isOneKind ? extraFor(strike, amount || bonus, type, reading) : undefined;
        return extra ? each({ extra }) : undefined;
      },
    ],
    [
      phrase`${these} counts? as (two|three) attacks (?:when calculating|for|towards?) ${attackPenalty}`,
      (many) => (strikes.length === 1 ? each(draft.targets ? {} : { counts: countOf(many) }) : undefined),
    ],
    [
      phrase`(?:(?:${these} (?:all |each )?counts? (?:towards?|against) ${attackPenalty}(?: as normal| normally)?|${attackPenalty} applies to each attack), but )?${attackPenalty} (?:doesn't increase until|does not increase until|increases only) after [^,]*`,
      () => each({ samePenalty: true }),
    ],
    [
      phrase`${these} takes? the normal multiple attack penalty|${attackPenalty} (?:applies|increases) (?:as normal|normally)|${these} counts? (?:towards?|against) ${attackPenalty} (?:as normal|normally)`,
      () => true,
    ],
  ];
}

/** A later sentence about the Strikes or the move. */
export function readManner(sentence: string, draft: Draft, reading: Reading): boolean {
  const during = "during (?:the|these|this) (?:Strides?|movement)";
  const faster = phrase`(?=.*${during})(?:${during}, )?(?:you|it|they) (?:has|have|gains?) an? \+(\d+)-foot \w+ bonus to ${its} Speeds?(?: ${during})?$`;
  const { move } = draft;
  const [far] = new Phrases(sentence).take(faster) ?? [];
  if (move && far) {
    draft.move = move + squares(Number(far)) * Math.round(move / (reading.conversion.speed || move));
    return true;
  }
  // A row changes the draft as it matches, so a sentence that goes on past its phrase is tried on a copy.
  const isKnown =
    draft.do.some((step) => "strike" in step) && meaningOf(sentence, mannersFor(structuredClone(draft), reading));
  return Boolean(isKnown && meaningOf(sentence, mannersFor(draft, reading)));
}

function takeStrikes(words: Phrases, { conversion }: Reading): Partial<Draft> | undefined {
  const made = phrase`(?:up to )?${count} (?:((?:[a-z'-]+ ){1,3}?))??(?:Strikes?|attacks?)(?: with (?:${its}|an?|different) ([a-z]+))?`;
  const steps: StrikeStep[] = [];
  let range = Infinity;
  if (!words.take(phrase`(?:makes?|attempts?|can make)`)) return undefined;
  do {
    const [many, before = "", after] = words.take(made) ?? [];
    const name = after || before.replace(/^(?:single )?(?:melee )?/i, "").trim();
    const [named] = name ? strikesNamed(name, conversion) : [];
    const one = name ? (named ? [{ strike: named.id }] : []) : bestStrike(conversion.strikes);
    if (!many || one.length === 0) return undefined;
    steps.push(...Array.from({ length: countOf(many) }, () => structuredClone(one)).flat());
    range = Math.min(range, named?.range ?? reachOf(conversion.strikes));
  } while (
    words.take(phrase`(?:, and|,|and|plus)(?= ${count} (?:[a-z'-]+ ){0,3}Strike)`) ??
    words.take(/,(?: and)?(?= (?:one|two|three|an?) )/)
  );
  return { do: steps, range: Math.max(1, range) };
}

/** A skill action has more rules than are played, such as Demoralize's immunity. */
function takeManoeuvre(words: Phrases, { conversion }: Reading): Partial<Draft> | undefined {
  const [name = "", each, far] =
    words.take(
      phrase`attempts? (?:an? [a-z]+ check )?to ${manoeuvreName} (?:(all|each|every)|an?|one|the|that) (?:triggering |adjacent )?${creature}(?: within ${feet}| (?:with)?in (?:${its} |your )?reach)?`,
    ) ?? [];
  const step = manoeuvreOf(name, conversion);
  if (!step || (each && !far)) return undefined;
  const isShout = step.against === "will";
  const range = far ? squares(Number(far)) : isShout ? squares(30) : reachOf(conversion.strikes);
  return { do: [step], range, ...(each && several), ...byHand };
}

export function readRoutine(sentence: string, draft: Draft, reading: Reading): boolean {
  const start = phrase`${gait}|(?:can )?makes?|attempts?`.exec(sentence)?.index ?? 0;
  const lead = sentence.slice(0, start);
  if (!/^(?:you|it|they) (?:.*(?:,|and|then) )?$/i.test(lead) || !isFlavour(lead)) return false;
  const words = new Phrases(sentence.slice(start));
  const { move, isRough } = takeMove(words, reading.conversion) ?? {};
  const isJoined = !move || words.take(/(?:, )?(?:and then|and|then)\b/);
  const deed = isJoined ? (takeManoeuvre(words, reading) ?? takeStrikes(words, reading)) : undefined;
  const isOnlyMove = move && !isJoined && !fighting.test(words.rest);
  // Only a command can walk first.
  if ((!deed && !isOnlyMove) || (move && (draft.when || draft.move))) return false;

  const next: Draft = { ...draft, ...(move && { move }), ...deed };
  do words.take(/,(?= (?:each|all|both|with|in) )/);
  while (words.takeOne(mannersFor(next, reading)));
  // What is left over may say whom it is for, which a player can judge of one Strike but not of several.
  const isAddition = !words.rest || /^,? ?(?:and|then)\b/.test(words.rest);
  const isPointed = isOnlyMove || (next.do.length === 1 && /^(?:against|\()/.test(words.rest));
  if ((!isAddition && !isPointed) || phrase`or|instead`.test(words.rest)) return false;
  Object.assign(draft, next, (isRough || words.rest) && { partial: true }, !isAddition && byHand);
  return true;
}
