import { capitalised, plural } from "../wording.ts";
import { type Outcome, outcomesOf } from "./outcomes.ts";
import type { PassageView } from "./steps.ts";

export interface Clause {
  text: string;
  /** The combatant whose outcome finishes the sentence: "Vera hits Hound" + " for 14". */
  focus?: string;
}

const mostClauses = 4;
const mostOutcomes = 4;
const mostCauses = 2;

/** An entry's one line, built only from the clauses and passages that its viewer may see. */
export function formatHeadline(clauses: readonly Clause[], ledger: readonly PassageView[]): string {
  const outcomes = outcomesOf(ledger);
  // The last clause is always told, since it may say whose turn it is.
  const kept = clauses.filter((_, index) => index < mostClauses - 1 || index === clauses.length - 1);
  const told = kept.map(({ text, focus }) => {
    const outcome = focus === undefined ? undefined : outcomes.get(focus);
    if (!outcome) return text;
    outcomes.delete(outcome.id);
    const amounts = [damageOf(outcome), outcome.healed].filter((amount) => amount !== undefined && amount !== "");
    return `${text}${amounts.length > 0 ? ` for ${amounts.join(", then healed for ")}` : ""}${remarksOn(outcome)}`;
  });
  if (clauses.length > mostClauses) told.push(`And ${plural(clauses.length - mostClauses, "more change")}`);
  const others = [...outcomes.values()].filter((outcome) => sentenceOf(outcome, ""));
  const weightiest = [...others].sort((a, b) => weightOf(b) - weightOf(a)).slice(0, mostOutcomes);
  for (const outcome of others) if (weightiest.includes(outcome)) told.push(sentenceOf(outcome, told.join(" ")));
  if (others.length > mostOutcomes) told.push(`And ${others.length - mostOutcomes} more`);
  return told.map((sentence) => `${sentence}.`).join(" ") || `${capitalised(ledger[0]?.title ?? "the table changes")}.`;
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
