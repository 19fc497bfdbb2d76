// The rulebook says one thing in several ways. Each is put into the one that the readers know.
import type { Conversion } from "../conversion.ts";
import { creature, its } from "../prose/phrases.ts";

const aCreature = `(?:the|that) (?:triggering )?${creature}`;
const doer = "(?:(?:you|it|they) |(?<=and ))(?:also )?";
/** Within one sentence. */
const some = "[^.;]{1,80}?";

const paraphrases = [
  [`,? forcing (${some}) to (attempt|succeed)`, " and $1 must $2"],
  [
    `(?:becomes?|is|are) (${some}) unless (?:it|they) succeeds? (?:at|on) (an? DC [^.;]{1,30} save)`,
    "must succeed at $2 or become $1",
  ],
  ["(any|each|all) (non-[a-z]+?)s? (within|in)", "$1 $2 creature $3"],
  [`${doer}knocks? ${aCreature} prone`, "the target is knocked prone"],
  [`${doer}push(?:es)? ${aCreature}(?= back| away| up to| \\d)`, "the target is pushed"],
  [`${doer}automatically Grabs? ${aCreature}`, "the target is grabbed"],
  [
    `the ${creature} (?:(?:you|it|they) )?(?:hit|struck)(?= is| takes| must)|the attacker(?= takes| must)`,
    "the target",
  ],
  [
    `(?<=${creature}|attacker|emanation|cone|feet|area|reach) (?:(?:that )?(?:you|it|they) can see(?! through)|(?:that|who) can (?:see|hear) (?:you|it|them))`,
    "",
  ],
  ["(?<=must) immediately|(?<=save) to resist (?:the|this) effects?", ""],
  ["depending on(?= an? DC)", "with"],
  [String.raw`\d+ feet vertically (?:and|or) (\d+ feet) horizontally`, "$1"],
  [`(?:attempts? to )?Strikes? (${aCreature}) with ${its} ([a-z]+)`, "makes a $2 Strike against $1"],
  [`(?<=you |it |they |then )Strikes? with ${its} ([a-z]+)`, "makes a $1 Strike"],
  ["(?<=you |then |Strides? and )Strikes? twice", "makes two Strikes"],
  ["(?<=you |then |Strides? and )Strikes?(?=[.,]|$| at the end| at any point)", "makes a Strike"],
  [`(${aCreature}), which(?= must| takes)`, "$1. The target"],
  ["(?<=save), after which", ". Regardless of the result,"],
  [", Striding(?= and| twice| up to)", " and Strides"],
  ["(?<=, |and |then )making", "makes"],
  ["(?<=, |and |then )attempting(?= an? [a-z]+ check| to)", "attempts"],
  ["makes another", "makes a"],
  ["makes ([a-z]+) Strikes against (?:any )?(two|three)", "makes $2 $1 Strikes against $2"],
  [", and (?=on a critical)", ". "],
  [String.raw`(?<=\()on a critical failure, (${some} also [^()]{1,80})`, "and $1 on a critical failure"],
  ["struck by", "hit by"],
  ["^you can (?=[a-z])", "you "],
  ["those(?= in the)", "creatures"],
].map(([said, meant = ""]) => ({ said: new RegExp(String.raw`(?<=\b|,)(?:${said})\b`, "gi"), meant }));

/** The creature itself becomes "you": the text calls it by any part of its name, or by its kind. */
export function paraphraserFor({ creature: { name, traits } }: Conversion): (words: string) => string {
  const names = [name, "monster", ...traits.value].join(" ").match(/\p{L}(?:[\p{L}-]|'(?!s\b)){1,30}/gu) ?? [];
  const one = `(?:${names.slice(0, 30).join("|")})`;
  const mention = new RegExp(
    String.raw`(?:\bthe|(?<=^|\. |when |by )an?) (?:${one} ){0,3}${one}(['’]s?|s['’])?(?![\p{L}-])`,
    "giu",
  );
  return (words) =>
    paraphrases.reduce(
      (text, { said, meant }) => text.replace(said, meant),
      words.replace(mention, (_, owns) => (owns ? "your" : "you")),
    );
}
