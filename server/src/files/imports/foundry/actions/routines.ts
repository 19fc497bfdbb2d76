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
import { afflicted, byHand, type Draft, havingAny, type Reading, reachOf, several, strikesNamed } from "./reading.ts";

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

const gait =
  "(?:Strides?|Fl(?:y|ies)|Swims?|Burrows?|Climbs?|Leaps?|jumps?|Steps?|moves?(?=(?: through the \\w+)?(?: up to)? \\d))";
const times: Record<string, number> = { half: 0.5, twice: 2, double: 2, "three times": 3, triple: 3 };
const multiple = `(${Object.keys(times).join("|")})`;

/** The board has only ground, so any other way to move is rough. */
function takeMove(words: Phrases, conversion: Conversion): Pick<Draft, "move" | "partial" | "manual"> | undefined {
  return words.takeOne([
    [
      phrase`(${gait}(?:,? (?:or )?${gait})*)(?: (?:up to )?${multiple})?( (?:up to )?(?:${its} |your )(?:fly |land |swim |normal |full )?Speed)?(?: through the (?:air|water))?(?: (?:up to )?${feet})?( in a straight line|, [a-z]+ing [a-z ]+(?=,? (?:and )?then |, and ))?`,
      (gaits, often, bySpeed, far, manner) => {
        if (fighting.test(manner)) return undefined;
        // Here it would set off the reactions that a Step is meant to avoid.
        if (/^Steps?$/i.test(gaits)) return { move: times[often] ?? 1, ...byHand };
        const way = /Stride/i.test(gaits)
          ? "stride"
          : /fly|swim|burrow|climb/.exec(gaits.toLowerCase().replace("ies", "y"))?.[0];
        const isLeap = /^(?:leap|jump|move)/i.test(gaits);
        const most =
          way === "stride" || (isLeap && (bySpeed || far)) ? conversion.speed : conversion.speedBy(way ?? "");
        const move = far && most ? squares(Number(far)) : Math.floor(most * (times[often.toLowerCase()] ?? 1));
        return move > 0 ? { move, ...((way !== "stride" || manner) && { partial: true }) } : undefined;
      },
    ],
  ]);
}

/** The move with which a description opens. */
export function openingMove(words: string, conversion: Conversion): ReturnType<typeof takeMove> {
  const [lead] = new RegExp(`^you (?:[a-z ]{1,80} and )?(?=${gait})`, "i").exec(words) ?? [];
  return lead ? takeMove(new Phrases(words.slice(lead.length)), conversion) : undefined;
}

/** With one of these unread, a move is not the point of the action. */
export const fighting = phrase`strikes?|attacks?|damag\w+|sav(?:es?|ing)|checks?|attempts?|uses?|DC`;

const attackPenalty = `(?:(?:your|${its}|the) )?(?:multiple attack )?penalty`;
export const penaltyWaits = `(?:${attackPenalty} )?(?:does(?:n't| not) increase|increases only after)`;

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
      phrase`against (?:each|every|all|up to ${count}) (?:different )?${creature} (?:with)?in (?:${its} )?reach`,
      (many) =>
        strikes.length === 1 ? set({ ...several, ...(many ? { targets: countOf(many) } : byHand) }) : undefined,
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
      phrase`(?:against|on|targeting) ${afflicted}`,
      (before, after) => {
        const tests = havingAny(before || after, reading.conversion);
        return tests.length > 0 ? set({ if: [...draft.if, ...tests] }) : undefined;
      },
    ],
    [
      phrase`(?:(?:all|both) )?(?:against|on|at|targeting) (?:(?:the (?:same|triggering|grabbed)|a single|one|an?|that|the) (?:${creature}|attacker)(?: (?:with)?in (?:${its} )?reach)?|it|them)`,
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
      phrase`(?:(?:${these} (?:all |each )?counts? (?:towards?|against) ${attackPenalty}(?: as normal| normally)?|${attackPenalty} applies to each attack),? but )?${penaltyWaits}(?:(?<=after)| until) [^,]*`,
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
  const made = phrase`(?:up to )?${count} (?:((?:[a-z'-]+ ){1,3}?))??(?:Strikes?|attacks?)(?: with (?:${its}|an?|(different)) ([a-z]+))?`;
  const steps: StrikeStep[] = [];
  let range = Infinity;
  if (!words.take(phrase`(?:can )?(?:makes?|attempts?)`)) return undefined;
  do {
    const [many, before = "", isVaried, after] = words.take(made) ?? [];
    const name = after || before.replace(/^(?:single )?(?:melee )?/i, "").trim();
    const choice = name
      ? name.split(" or ").flatMap((each) => strikesNamed(each, conversion).slice(0, 1))
      : conversion.strikes;
    const named = name && choice.length === 1 ? choice[0] : undefined;
    const one = named ? [{ strike: named.id }] : bestStrike(choice);
    if (!many || one.length === 0) return undefined;
    const limbs = isVaried ? strikesNamed(name, conversion) : [];
    const nth = (index: number): StrikeStep[] => (limbs[index] ? [{ strike: limbs[index].id }] : structuredClone(one));
    steps.push(...Array.from({ length: countOf(many) }, (_, index) => nth(index)).flat());
    range = Math.min(range, named?.range ?? reachOf(choice));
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

const theMove = `(?:the|that|this|${its}) (?:move|movement|Stride|jump|Leap|flight)`;
/** After a move, these say only when the Strike comes, or that it needs a foe in reach. */
const onArriving = phrase`if (?:you|it|they) ends? ${theMove} (?:(?:with)?in (?:${its} )?(?:melee )?(?:reach|range) of|adjacent to) (?:at least one|an?) ${creature},|at the end of ${theMove},|(at any point) (?:during|along|in) ${theMove},`;

export function readRoutine(whole: string, draft: Draft, reading: Reading): boolean {
  const told = new Phrases(whole);
  const [isOnTheWay] = (draft.move && told.take(onArriving)) || [];
  const sentence = told.rest.replace(/^then,? /i, "");
  const start = phrase`${gait}|(?:can )?(?:makes?|attempts?)`.exec(sentence)?.index ?? 0;
  const lead = sentence.slice(0, start);
  if (!/^(?:you|it|they) (?:.*(?:,|and|then) )?$/i.test(lead) || !isFlavour(lead)) return false;
  const words = new Phrases(sentence.slice(start));
  const move = takeMove(words, reading.conversion);
  const isJoined = !move || words.take(/(?:, )?(?:and then|and|then)\b/);
  const deed = isJoined ? (takeManoeuvre(words, reading) ?? takeStrikes(words, reading)) : undefined;
  const isOnlyMove = move && !isJoined && !fighting.test(words.rest);
  if ((!deed && !isOnlyMove) || (move && draft.move) || /^(?:vertical|up\b|down|high)/.test(words.rest)) return false;

  // Only a command can walk first.
  const next: Draft = { ...draft, ...move, ...deed, ...(move && draft.when && byHand) };
  do words.take(/,(?= (?:each|all|both|with|in) )/);
  while (words.takeOne(mannersFor(next, reading)));
  // What is left over may say whom it is for, which a player can judge of one Strike but not of several.
  const isAddition = !words.rest || /^,? ?(?:and|then)\b/.test(words.rest);
  const isPointed =
    isOnlyMove || (next.do.length === 1 && (/^(?:against|\()/.test(words.rest) || isFlavour(words.rest)));
  if ((!isAddition && !isPointed) || phrase`or|instead`.test(words.rest)) return false;
  // A reaction reaches only as far as its trigger does.
  if (draft.when && draft.when !== "other" && draft.range && next.range) next.range = Math.min(draft.range, next.range);
  Object.assign(draft, next, (isOnTheWay || words.rest) && { partial: true }, !isAddition && byHand);
  return true;
}
