import { applyChanges } from "@affray/shared/state/draft";
import { liveSceneOf } from "@affray/shared/state/state";
import { isPartys } from "@affray/shared/visibility/audience";
import type { History } from "./audit.ts";

/** How often the bots met what they are meant to, as the journal has it. */
export interface Coverage {
  promptsAnswered: number;
  /** Moves by the party's combatants, on a scene where the players are sent only what those see. */
  stepsUnderSight: number;
}

export function addCoverage(coverage: Coverage, { opening, entries }: History): void {
  let state = opening;
  for (const { command, changes } of entries) {
    const before = state;
    state = applyChanges(state, changes);
    if (command.type === "respond") coverage.promptsAnswered++;
    if (command.type !== "move" || liveSceneOf(state).sight !== "party") continue;
    const party = [...state.combatants.values()].filter(isPartys);
    if (party.some(({ id, at }) => String(at) !== String(before.combatants.get(id)?.at))) coverage.stepsUnderSight++;
  }
}

/** The checks hold trivially for what never happened, so a run that lacks either has failed. */
export function auditCoverage({ promptsAnswered, stepsUnderSight }: Coverage): string[] {
  return [
    promptsAnswered === 0 && "No prompt was answered, so the run shows nothing about prompts.",
    stepsUnderSight === 0 && "Nobody took a step under the party's sight, so the run shows nothing about sight.",
  ].filter((finding) => finding !== false);
}
