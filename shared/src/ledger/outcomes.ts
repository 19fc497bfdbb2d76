import type { PassageView, Status } from "./steps.ts";

/** What a ledger comes to for one combatant. */
export interface Outcome {
  id: string;
  name: string;
  /** Absent when no damage was worked out at all, as after a miss or a save. */
  dealt?: number;
  apart: Map<string, number>;
  /** The titles of the passages that dealt the damage. */
  causes: Set<string>;
  healed?: number;
  critical: boolean;
  saved: boolean;
  gained: Set<string>;
  ended: Set<string>;
  status?: Status;
}

export function outcomesOf(ledger: readonly PassageView[]): Map<string, Outcome> {
  const outcomes = new Map<string, Outcome>();
  for (const { subject, title, steps } of ledger) {
    if (!subject) continue;
    const outcome = outcomes.get(subject.id) ?? {
      id: subject.id,
      name: subject.name,
      apart: new Map<string, number>(),
      causes: new Set<string>(),
      critical: false,
      saved: false,
      gained: new Set<string>(),
      ended: new Set<string>(),
    };
    outcomes.set(subject.id, outcome);
    for (const step of steps) {
      if (step.kind === "dealt") outcome.causes.add(title);
      if (step.kind === "dealt" && step.apart) {
        outcome.apart.set(step.apart, (outcome.apart.get(step.apart) ?? 0) + step.amount);
      } else if (step.kind === "dealt") outcome.dealt = (outcome.dealt ?? 0) + step.amount;
      else if (step.kind === "healed") outcome.healed = (outcome.healed ?? 0) + step.amount;
      else if (step.kind === "tested" && step.mark) outcome[step.mark] = true;
      else if (step.kind === "condition") outcome[step.gained ? "gained" : "ended"].add(step.label);
      else if (step.kind === "status") outcome.status = step.status;
    }
  }
  return outcomes;
}
