import { capitalised, plural } from "../wording.ts";
import { type Outcome, outcomesOf } from "./outcomes.ts";
import type { PassageView, Step } from "./steps.ts";

export interface Clause {
  text: string;
  /** The combatant whose outcome finishes the sentence: "Vera hits Hound" + " for 14". */
  focus?: string | undefined;
  /** Narrows that outcome to what one ability of one combatant did, which is then told nowhere else. */
  cause?: { source: string; title: string } | undefined;
  /** In a turn that is played as one command, the name of its combatant, if the clause tells a deed of its own. */
  doer?: string | undefined;
}

/** A stretch of an entry, which is told with all that came of it before the next begins. */
export interface Chapter {
  clauses: readonly Clause[];
  ledger: readonly PassageView[];
}

const mostClauses = 4;
const mostOutcomes = 4;
const mostCauses = 2;

const listFormat = new Intl.ListFormat("en");

/** An entry's one line, built only from the clauses and passages that its viewer may see. */
export function formatHeadline(...chapters: Chapter[]): string {
  const told = chapters.flatMap(tell).map((sentence) => `${sentence}.`);
  return told.join(" ") || `${capitalised(chapters.flatMap(({ ledger }) => ledger)[0]?.title ?? "the table changes")}.`;
}

function tell({ clauses, ledger: whole }: Chapter): string[] {
  const sentences = abridged(sentencesOf(clauses));
  const ledger = withoutPassingGains(whole);
  const narrowed = sentences.flatMap((sentence) => sentence.filter(({ cause }) => cause));
  const outcomes = outcomesOf(ledger.filter((passage) => !narrowed.some((clause) => isCausedBy(clause, passage))));
  const finished = (clause: Clause): string => {
    const { text, focus, cause } = clause;
    const known = cause ? outcomesOf(ledger.filter((passage) => isCausedBy(clause, passage))) : outcomes;
    const outcome = focus === undefined ? undefined : known.get(focus);
    if (!outcome) return text;
    known.delete(outcome.id);
    const amounts = [damageOf(outcome), outcome.healed].filter((amount) => amount !== undefined && amount !== "");
    return `${text}${amounts.length > 0 ? ` for ${amounts.join(", then healed for ")}` : ""}${remarksOn(outcome)}`;
  };
  const told = sentences.map((sentence) => listFormat.format(sentence.map(finished)));
  const others = [...outcomes.values()].filter((outcome) => sentenceOf(outcome, ""));
  const weightiest = [...others].sort((a, b) => weightOf(b) - weightOf(a)).slice(0, mostOutcomes);
  for (const outcome of others) if (weightiest.includes(outcome)) told.push(sentenceOf(outcome, told.join(" ")));
  if (others.length > mostOutcomes) told.push(`And ${others.length - mostOutcomes} more`);
  return told;
}

function isCausedBy({ focus, cause }: Clause, { subject, source, title }: PassageView): boolean {
  return subject?.id === focus && source?.id === cause?.source && title === cause?.title;
}

/** Left to the ledger: a condition's value that a later one replaces, and an immunity to the ability that gave it. */
function withoutPassingGains(ledger: readonly PassageView[]): readonly PassageView[] {
  const latest = new Map<string, string>();
  for (const { subject, steps } of ledger)
    for (const step of steps)
      if (step.kind === "condition" && step.gained) latest.set(`${subject?.id} ${step.condition}`, step.label);
  if (latest.size === 0) return ledger;
  return ledger.map((passage) => {
    const isPassing = (step: Step): boolean =>
      step.kind === "condition" &&
      step.gained &&
      (step.label !== latest.get(`${passage.subject?.id} ${step.condition}`) ||
        step.label === `Immune to ${passage.title}`);
    return { ...passage, steps: passage.steps.filter((step) => !isPassing(step)) };
  });
}

/** The last is always told, since it may say whose turn it is. */
function abridged(sentences: Clause[][]): Clause[][] {
  if (sentences.length <= mostClauses) return sentences;
  return [
    ...sentences.slice(0, mostClauses - 1),
    [{ text: `And ${plural(sentences.length - mostClauses, "more change")}` }],
    ...sentences.slice(-1),
  ];
}

/** Deeds that follow each other in a whole turn make one sentence: "Gob moves and hits Ann twice". */
function sentencesOf(clauses: readonly Clause[]): Clause[][] {
  const sentences: Clause[][] = [];
  const isDeed = ({ text, doer }: Clause): boolean => doer !== undefined && text.startsWith(`${doer} `);
  for (const clause of clauses.some(isDeed) ? counted(clauses) : clauses) {
    const open = sentences.at(-1);
    const first = open?.[0];
    if (first && isDeed(first) && isDeed(clause) && first.doer === clause.doer)
      open.push({ ...clause, text: clause.text.slice(`${clause.doer} `.length) });
    else sentences.push([clause]);
  }
  return sentences;
}

/** Clauses in a row that read the same are told once. */
function counted(clauses: readonly Clause[]): Clause[] {
  const runs: { clause: Clause; times: number }[] = [];
  for (const clause of clauses) {
    const run = runs.at(-1);
    if (run?.clause.text === clause.text && run.clause.focus === clause.focus && !clause.cause) run.times++;
    else runs.push({ clause, times: 1 });
  }
  return runs.map(({ clause, times }) => ({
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
    damage && `takes ${damage}${causeOf(outcome, [said, ...outcome.gained].join(" "))}`,
    outcome.healed !== undefined && `is healed for ${outcome.healed}`,
  ];
  const done = verbs.filter(Boolean).join(" and ");
  if (done) return `${outcome.name} ${done}${remarksOn(outcome)}`;
  const remarks = remarksOf(outcome);
  return remarks && `${outcome.name}: ${remarks}`;
}
