import type { PassageView, Step } from "@affray/shared/ledger/steps";

type Roll = Extract<Step, { dice: unknown }> & { who: string | undefined };

/** The steps that threw dice, each with the name of the combatant that it is about. */
export function rollsIn(ledger: readonly PassageView[]): Roll[] {
  return ledger.flatMap(({ subject, steps }) =>
    steps.flatMap((step) => ("dice" in step && step.dice.length > 0 ? [{ ...step, who: subject?.name }] : [])),
  );
}
