// A spell's description, reworded as its "Heightened" paragraphs say for one rank.
import type { Paragraph } from "../markup/markup.ts";
import { dice, duration, sentencesOf } from "../prose/phrases.ts";
import { type Amount, increased } from "./spell-amounts.ts";

/** Such as "the persistent damage increases by 1d4". */
interface Rise {
  what: string;
  by: string;
  times: number;
}

export interface Heightened {
  /** Without the "Heightened" paragraphs. An amount that may have risen by who knows what is blanked out. */
  body: Paragraph[];
  /** How many times "Heightened (+n)" counts, if it speaks of damage or healing. */
  times: number | undefined;
  /** How many more missiles each action gives. */
  moreMissiles: number;
  /** Otherwise the body's conditions and distances may be out of date. */
  whole: boolean;
}

export const damageAmount = new RegExp(
  String.raw`(?<![\w+-])(${dice}) (?:additional |(persistent ))?(?!damage|or\b)([a-z]+)(?= damage|,? (?:and|or)\b|, [a-z]+, or\b)`,
  "g",
);
const rise = new RegExp(`(.+?) by (${dice})(?: each)?(?=$|,| and )`, "gy");
const lasts = new RegExp(`^The effects? lasts? for (${duration})$`);
const inFields = /^You can target up to \w+ creatures$/;

function timesAt(heading: string, level: number, rank: number): number | undefined {
  const [, plus, number] = /^Heightened \((\+)?(\d{1,2})[a-z]*\)$/i.exec(heading) ?? [];
  if (!number) return undefined;
  return plus ? Math.floor((rank - level) / Math.max(1, Number(number))) : Number(rank >= Number(number));
}

interface Subject {
  /** The description at the rank in question, where tags such as `(@item.rank)d4` have grown by themselves. */
  paragraphs: readonly Paragraph[];
  /** The same at the spell's own rank, as text. */
  unheightened: string;
  level: number;
  rank: number;
  amounts: readonly Amount[];
}

export function heighten({ paragraphs, unheightened, level, rank, amounts }: Subject): Heightened {
  const read: Heightened = { body: [], times: undefined, moreMissiles: 0, whole: true };
  const rises: Rise[] = [];
  let lasting: string | undefined;
  for (const paragraph of paragraphs) {
    const times = timesAt(paragraph.heading, level, rank);
    if (times === undefined) read.body.push(paragraph);
    for (const sentence of times ? sentencesOf(paragraph.words) : []) {
      const found = paragraph.heading.includes("+") ? [...sentence.matchAll(rise)] : [];
      const known = found.filter(([, what = ""]) => /damage|healing/.test(what));
      rises.push(...known.map(([, what = "", by = ""]) => ({ what, by, times: times ?? 0 })));
      if (lasts.test(sentence)) lasting = lasts.exec(sentence)?.[1];
      else if (/^You \w+ one additional \w+ with each action/.test(sentence)) read.moreMissiles = times ?? 0;
      else read.whole &&= inFields.test(sentence) || known.map(([all]) => all).join("") === sentence;
    }
  }

  const scaled = (all: string, given: string, persistent: string | undefined, type: string): string => {
    const isPersistent = persistent !== undefined || type === "bleed";
    const rest = all.slice(given.length);
    const alike = amounts.filter(
      (each) => each.written === given.replaceAll(" ", "") && (each.category === "persistent") === isPersistent,
    );
    const own = rises.find(({ what }) => (isPersistent ? /persistent|bleed/.test(what) : what.includes(type)));
    // One whose type the caster chooses may be written with another.
    const field = alike.find((each) => each.type === type) ?? (own ? undefined : alike[0]);
    if (field) return field.amount + rest;
    if (rises.length === 0 || !unheightened.includes(all)) return all;
    return ((own && increased(given, own.by, own.times)) ?? "#0") + rest;
  };
  const reworded = (words: string): string =>
    words.replace(damageAmount, scaled).replace(/(?<=\bfor )1 round/g, (old) => lasting ?? old);
  const body = read.body.map((paragraph) => ({ ...paragraph, words: reworded(paragraph.words) }));
  return { ...read, body, times: rises[0]?.times };
}
