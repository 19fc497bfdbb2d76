import { type Area, reachOf } from "../board/shapes.ts";
import { distance, type Footprint, formatSquare, isOnBoard, overlap, squaresOf } from "../board/square.ts";
import type { Play } from "../engine/play.ts";
import { type Refusal, refuse } from "../refusal.ts";
import type { Combatant, Game } from "../state/records.ts";
import { oldestFirst, type State } from "../state/state.ts";

/** Crew are out of reach while their vehicle is whole. */
export function isSheltered(state: State, { aboard }: Combatant): boolean {
  return aboard !== null && state.combatants.get(aboard)?.status !== "dead";
}

function isExposed(state: State, combatant: Combatant): boolean {
  return combatant.status !== "dead" && !isSheltered(state, combatant);
}

/** The living who stand on the board itself, in the order in which they were added. */
export function exposed<G extends Game>(play: Play<G>): Combatant<G>[] {
  return play.combatants().filter((each) => isExposed(play.state, each));
}

/** Those whom an area reaches, each with the distance to the nearest of its squares that is reached. */
export function caughtIn<G extends Game>(play: Play<G>, area: Area): { combatant: Combatant<G>; distance: number }[] {
  const reaches = reachOf(play.terrain, area);
  const caught: { combatant: Combatant<G>; distance: number }[] = [];
  for (const combatant of exposed(play)) {
    const distances = squaresOf(combatant)
      .filter(reaches)
      .map((square) => distance(area.at, square, play.settings.diagonals));
    if (distances.length > 0) caught.push({ combatant, distance: Math.min(...distances) });
  }
  return caught;
}

/** Who stands on the footprint, other than the given combatants and whoever rides in them. */
export function occupantsOf(play: Play, footprint: Footprint, except: readonly string[]): Combatant[] {
  const occupants = [...play.state.combatants.values()].filter(
    (other) =>
      other.scene === play.intent.scene &&
      overlap(other, footprint) &&
      isExposed(play.state, other) &&
      !except.includes(other.id) &&
      !(other.aboard !== null && except.includes(other.aboard)),
  );
  return oldestFirst(occupants);
}

export function checkOnBoard(play: Play, footprint: Footprint): Refusal | undefined {
  if (isOnBoard(footprint, play.scene)) return undefined;
  const { width, height } = play.scene;
  return refuse("blocked", `${formatSquare(footprint.at)} is past the edge of the ${width} x ${height} board.`);
}

/** A creature that the sender cannot know of never blocks. */
export function checkFree(play: Play, footprint: Footprint, except: readonly string[]): Refusal | undefined {
  const blocker = occupantsOf(play, footprint, except).find((other) => play.senderSees(play.whoSees(other)));
  return checkOnBoard(play, footprint) ?? (blocker && refuse("blocked", `${blocker.name} is in the way.`));
}
