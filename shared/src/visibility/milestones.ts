import type { LogEntry } from "../protocol/log.ts";
import type { ViewChange } from "../protocol/view.ts";
import { clockOf, type State } from "../state/state.ts";
import { type Sees, sideOf, whoSees } from "./audience.ts";
import type { Transition } from "./view-changes.ts";
import { tableView } from "./views.ts";

type Milestones = Pick<LogEntry, "turn" | "standing">;

/** Whether a command starts a turn or decides the fight, for a viewer whose view it changed by `seen`. */
export function milestonesOf(transition: Transition, sees: Sees, seen: readonly ViewChange[]): Milestones {
  const turn = turnStarted(transition, sees, seen);
  const standing = seen.some(mayFellSide) ? sideLeft(transition, sees) : undefined;
  return { ...(turn && { turn }), ...(standing !== undefined && { standing }) };
}

function turnStarted({ ruleset, before }: Transition, sees: Sees, seen: readonly ViewChange[]): Milestones["turn"] {
  const is = seen.find((change) => change.collection === "table")?.value;
  if (!is || is.turn === null) return undefined;
  const was = tableView({ ruleset, state: before, sees });
  return was.turn === is.turn && was.round === is.round ? undefined : { round: is.round, actor: is.turn };
}

function mayFellSide(change: ViewChange): boolean {
  if (change.collection !== "combatants") return false;
  return "fields" in change ? "status" in change.fields || "side" in change.fields : change.value === null;
}

function sideLeft({ before, after }: Transition, sees: Sees): string | undefined {
  if (clockOf(after).round === 0) return undefined;
  const [side, another] = sidesStanding(after, sees);
  return another === undefined && sidesStanding(before, sees).size > 1 ? side : undefined;
}

function sidesStanding(state: State, sees: Sees): Set<string> {
  const fighters = clockOf(state).slots.flatMap(({ combatant }) => state.combatants.get(combatant ?? "") ?? []);
  return new Set(fighters.filter((each) => each.status === "up" && sees(whoSees(state, each))).map(sideOf));
}
