// Immunities to conditions and to abilities' tags. Those to damage are in defences.ts.
import { slug } from "../../wording.ts";
import { defencesOf } from "./defence-lists.ts";
import type { D20Game, D20Rules } from "./game.ts";
import { isInGroup, typeGlossary, vocabularyOf } from "./lexicon.ts";

/** An immunity with an exception depends on the hit, and so is left to the damage rules. */
export function isImmune<G extends D20Game>(
  rules: D20Rules<G>,
  sheet: G["sheet"],
  word: string,
  settings: G["settings"],
): boolean {
  const vocabulary = vocabularyOf(rules.lexicon, settings);
  const type = typeGlossary(vocabulary).meaningOf(word);
  const covers = (against: string): boolean =>
    type === undefined
      ? slug(against) === word
      : against === type || against === "all" || isInGroup(vocabulary, against, type);
  return defencesOf(rules, sheet, settings).some(
    ({ kind, against, only, except }) => kind === "immunity" && !only && except.length === 0 && covers(against),
  );
}

export function wordsImmuneTo<G extends D20Game>(
  rules: D20Rules<G>,
  sheet: G["sheet"],
  settings: G["settings"],
): string[] {
  return defencesOf(rules, sheet, settings).flatMap(({ against, isWord }) => (isWord ? against : []));
}
