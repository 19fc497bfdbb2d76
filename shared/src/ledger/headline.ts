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
  const others = [...outcomes.values()].map(sentenceOf).filter(Boolean);
  told.push(...others.slice(0, mostOutcomes));
  if (others.length > mostOutcomes) told.push(`And ${others.length - mostOutcomes} more`);
  return told.map((sentence) => `${sentence}.`).join(" ") || `${capitalised(ledger[0]?.title ?? "the table changes")}.`;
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

function sentenceOf(outcome: Outcome): string {
  const damage = damageOf(outcome);
  const verbs = [damage && `takes ${damage}`, outcome.healed !== undefined && `is healed for ${outcome.healed}`];
  const done = verbs.filter(Boolean).join(" and ");
  if (done) return `${outcome.name} ${done}${remarksOn(outcome)}`;
  const remarks = remarksOf(outcome);
  return remarks && `${outcome.name}: ${remarks}`;
}
