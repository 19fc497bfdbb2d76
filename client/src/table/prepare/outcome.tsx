import { isRefusal, type Refusal } from "@affray/shared/refusal";
import { Check } from "lucide-preact";
import type { JSX } from "preact";

/** What was done, in a sentence, or why not. */
export type Outcome = string | Refusal;

export function wordsFor(outcome: Outcome): string {
  return isRefusal(outcome) ? outcome.error.message : outcome;
}

/** For a dialog that stays open. */
export function OutcomeLine({ outcome, notes = [] }: { outcome: Outcome | undefined; notes?: string[] }): JSX.Element {
  return (
    <div class="prepare-outcome" role="status">
      {isRefusal(outcome) && <p class="fault">{outcome.error.message}</p>}
      {typeof outcome === "string" && (
        <p class="prepare-done">
          <Check />
          {outcome}
        </p>
      )}
      {notes.length > 0 && (
        <ul class="note">
          {notes.map((note) => (
            <li key={note}>{note}</li>
          ))}
        </ul>
      )}
    </div>
  );
}
