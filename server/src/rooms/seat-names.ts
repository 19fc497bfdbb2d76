import { limits } from "@affray/shared/limits";
import { type Refusal, refuse } from "@affray/shared/refusal";
import unhomoglyph from "unhomoglyph";

const gmTitles = ["GM", "DM", "Game Master", "Dungeon Master"].flatMap((title) => [title, `The ${title}`]);

/**
 * What is left of a name once case, accents, spacing, punctuation and look-alike letters are set aside.
 * There are two, since a letter may pass for one thing as a capital and for another as a small letter.
 */
function looksOf(name: string): string[] {
  const plain = name.normalize("NFKD");
  return [plain, plain.toLowerCase()].map((spelling) =>
    unhomoglyph(unhomoglyph(spelling).toLowerCase())
      .normalize("NFKD")
      .toLowerCase()
      .replaceAll("i", "l")
      .replace(/[\p{P}\p{Z}\p{Cc}\p{DI}\p{Script=Inherited}\u2800]/gu, ""),
  );
}

export function lookAlikeTest(names: readonly string[]): (name: string) => boolean {
  const taken = new Set(names.flatMap(looksOf));
  return (name) => looksOf(name).some((look) => taken.has(look));
}

const passesForGm = lookAlikeTest(gmTitles);

/** The name for a new seat: the one that was asked for, numbered if it would pass for another seat's. */
export function seatNameFor(wanted: string, others: readonly string[]): string | Refusal {
  // A direction mark can make a name read backwards, and a long gap can push its end out of sight.
  const name = wanted
    .replace(/\p{Bidi_Control}/gu, "")
    .replace(/[\s\p{Cc}\u115f\u1160\u2800\u3164\uffa0]+/gu, " ")
    .trim();
  if (!/[^\s\p{DI}\p{M}]/u.test(name)) return refuse("invalid", "A name needs something that can be seen.");
  // A line of chat goes on from its speaker's name with a colon or a bracket.
  const [opening = ""] = name.normalize("NFKD").split(/[:(]/);
  if (passesForGm(name) || passesForGm(opening))
    return refuse("conflict", "That name would pass for the GM. Choose another.");
  const isTaken = lookAlikeTest(others);
  let numbered = name;
  for (let number = 2; isTaken(numbered); number++) {
    const suffix = ` (${number})`;
    numbered = name.slice(0, limits.nameLength - suffix.length).toWellFormed() + suffix;
  }
  return numbered;
}
