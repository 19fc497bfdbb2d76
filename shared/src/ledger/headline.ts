import { capitalised, plural } from "../wording.ts";
import { type Outcome, outcomesOf } from "./outcomes.ts";
import type { PassageView } from "./steps.ts";

export interface Clause {
  text: string;
  /** The combatant whose outcome finishes the sentence: "Vera hits Hound" + " for 14". */
  focus?: string | undefined;
  /** For a turn that is played as one command: whose it is, and what part of it the clause tells. */
  turn?: { actor: string; part: "deed" | "result" | "ending" } | undefined;
}

const mostClauses = 4;
const mostOutcomes = 4;
const mostCauses = 2;

const listFormat = new Intl.ListFormat("en");

/** An entry's one line, built only from the clauses and passages that its viewer may see. */
export function formatHeadline(clauses: readonly Clause[], ledger: readonly PassageView[]): string {
  const outcomes = outcomesOf(ledger);
  const finished = ({ text, focus }: Clause): string => {
    const outcome = focus === undefined ? undefined : outcomes.get(focus);
    if (!outcome) return text;
    outcomes.delete(outcome.id);
    const amounts = [damageOf(outcome), outcome.healed].filter((amount) => amount !== undefined && amount !== "");
    return `${text}${amounts.length > 0 ? ` for ${amounts.join(", then healed for ")}` : ""}${remarksOn(outcome)}`;
  };
  const tell = (sentences: readonly Clause[][]): string[] =>
    abridged(sentences, (sentence) => listFormat.format(sentence.map(finished)));
  const { body, ending } = sentencesOf(clauses);
  const told = tell(body);
  const others = [...outcomes.values()].filter((outcome) => sentenceOf(outcome, ""));
  const weightiest = [...others].sort((a, b) => weightOf(b) - weightOf(a)).slice(0, mostOutcomes);
  for (const outcome of others) if (weightiest.includes(outcome)) told.push(sentenceOf(outcome, told.join(" ")));
  if (others.length > mostOutcomes) told.push(`And ${others.length - mostOutcomes} more`);
  told.push(...tell(ending));
  return told.map((sentence) => `${sentence}.`).join(" ") || `${capitalised(ledger[0]?.title ?? "the table changes")}.`;
}

/** The last is always told, since it may say whose turn it is. */
function abridged(sentences: readonly Clause[][], wordsOf: (sentence: Clause[]) => string): string[] {
  if (sentences.length <= mostClauses) return sentences.map(wordsOf);
  return [
    ...sentences.slice(0, mostClauses - 1).map(wordsOf),
    `And ${plural(sentences.length - mostClauses, "more change")}`,
    ...sentences.slice(-1).map(wordsOf),
  ];
}

/** A whole turn's deeds make one sentence, "Gob moves and hits Ann twice", and its ending follows what came of them. */
function sentencesOf(clauses: readonly Clause[]): { body: Clause[][]; ending: Clause[][] } {
  const alone = (some: readonly Clause[]): Clause[][] => some.map((clause) => [clause]);
  const [actor, another] = new Set(clauses.flatMap(({ turn }) => turn?.actor ?? []));
  const isDeed = ({ text, turn }: Clause): boolean => turn?.part === "deed" && text.startsWith(`${actor} `);
  const isEnding = ({ turn }: Clause): boolean => turn?.part === "ending";
  if (another !== undefined || !clauses.some(isDeed)) return { body: alone(clauses), ending: [] };
  const told = counted(clauses.filter((clause) => !isEnding(clause)));
  const [first, ...later] = told.filter(isDeed);
  const shortened = later.map((deed) => ({ ...deed, text: deed.text.slice(`${actor} `.length) }));
  const body = told
    .filter((clause) => !later.includes(clause))
    .map((clause) => (clause === first ? [clause, ...shortened] : [clause]));
  return { body, ending: alone(clauses.filter(isEnding)) };
}

/** Clauses that read the same are told once, where the first stood. */
function counted(clauses: readonly Clause[]): Clause[] {
  const tallies = new Map<string, { clause: Clause; times: number }>();
  for (const clause of clauses) {
    const key = JSON.stringify([clause.text, clause.focus]);
    tallies.set(key, { clause, times: (tallies.get(key)?.times ?? 0) + 1 });
  }
  return Array.from(tallies.values(), ({ clause, times }) => ({
    ...clause,
    text: `${clause.text}${["", " twice", " three times"][times - 1] ?? ` ${times} times`}`,
  }));
}

/** In a crowded line, a critical comes before a fall, a fall before a wound, and a bare save last. */
function weightOf({ critical, status, dealt, apart, healed, gained, ended }: Outcome): number {
  if (critical || status) return critical ? 3 : 2;
  return dealt || healed || apart.size + gained.size + ended.size > 0 ? 1 : 0;
}

/** " from Bleeding and Burning", unless the line already accounts for some of the damage. */
function causeOf({ causes }: Outcome, said: string): string {
  // "Grenade, fragments" is still the grenade, and "Fragment 2 of 5" is one of the fragments.
  const names = [
    ...new Set(Array.from(causes, (title) => title.replace(/, \p{L}.*/su, "").replace(/ \d+ of \d+$/, "s"))),
  ];
  if (names.some((name) => name === "Damage" || said.includes(name))) return "";
  return ` from ${names.length > mostCauses ? `${names.slice(0, mostCauses).join(", ")} and more` : names.join(" and ")}`;
}

function damageOf({ dealt, apart }: Outcome): string {
  const amounts = [...apart].filter(([, amount]) => amount > 0).map(([label, amount]) => `${amount} ${label}`);
  return [...(dealt === undefined ? [] : [dealt]), ...amounts].join(" and ");
}

function remarksOf(outcome: Outcome): string {
  const { critical, saved, gained, ended, status } = outcome;
  const effects = [...gained, ...[...ended].filter((label) => !gained.has(label)).map((label) => `${label} ends`)];
  if (status) effects.push(status === "up" ? "up again" : status);
  if (saved && !critical && !outcome.dealt && outcome.apart.size === 0) effects.unshift("saved");
  return [critical && "critical", effects.join(", ")].filter(Boolean).join(": ");
}

function remarksOn(outcome: Outcome): string {
  const remarks = remarksOf(outcome);
  return remarks && ` (${remarks})`;
}

function sentenceOf(outcome: Outcome, said: string): string {
  const damage = damageOf(outcome);
  const verbs = [
    damage && `takes ${damage}${causeOf(outcome, said)}`,
    outcome.healed !== undefined && `is healed for ${outcome.healed}`,
  ];
  const done = verbs.filter(Boolean).join(" and ");
  if (done) return `${outcome.name} ${done}${remarksOn(outcome)}`;
  const remarks = remarksOf(outcome);
  return remarks && `${outcome.name}: ${remarks}`;
}
