import type { Play } from "../engine/play.ts";
import type { Combatant } from "../state/records.ts";
import { tableOf } from "../state/state.ts";
import { whoSees } from "../visibility/audience.ts";
import { eyesOf } from "../visibility/party-sight.ts";
import { crewOf } from "./crew.ts";
import { areAllies } from "./sides.ts";

/** The party's sight, as it follows one move. */
export interface Scouting {
  /** Called on each square that the mover comes to. */
  lookAround(): void;
  /** Why the move should end early, once there is a reason. */
  halt?: "enemy" | "too-far";
}

export function scoutingOf(play: Play, mover: Combatant): Scouting {
  if (play.scene.sight === "all" || play.scene.id !== tableOf(play.state).liveScene) return { lookAround() {} };
  const moving = [mover, ...crewOf(play, mover)];
  const eye = eyesOf(play.state).find(({ id }) => moving.some((each) => each.id === id));
  if (!eye && !moving.some(({ light }) => light > 0)) return { lookAround() {} };

  const isEnemyInSight = (each: Combatant): boolean =>
    eye !== undefined && each.status !== "dead" && whoSees(play.state, each) === "everyone" && !areAllies(eye, each);
  const enemiesInSight = (): string[] => [...play.state.combatants.values()].filter(isEnemyInSight).map(({ id }) => id);
  const known = new Set(enemiesInSight());
  const scouting: Scouting = {
    lookAround() {
      play.lookout.explore({ byParty: eye !== undefined });
      if (enemiesInSight().some((id) => !known.has(id))) scouting.halt = "enemy";
      else if (play.lookout.isExhausted) scouting.halt ??= "too-far";
    },
  };
  return scouting;
}
