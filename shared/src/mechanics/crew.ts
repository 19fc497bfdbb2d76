import type { Square } from "../board/square.ts";
import type { Play } from "../engine/play.ts";
import { isRefusal, type Refusal, refuse } from "../refusal.ts";
import type { Combatant, Game } from "../state/records.ts";

function crewIds<G extends Game>(play: Play<G>, { sheet }: Pick<Combatant<G>, "sheet">): readonly string[] {
  return play.ruleset.crew?.of(sheet) ?? [];
}

/** In the order of the vehicle's list. */
export function crewOf<G extends Game>(play: Play<G>, vehicle: Combatant<G>): Combatant<G>[] {
  return crewIds(play, vehicle).map((id) => play.current({ id }));
}

/** The combatants that a sheet lists as crew, if they can all board. */
export function findCrew(play: Play, vehicle: Pick<Combatant, "id" | "sheet">): Combatant[] | Refusal {
  const crew = play.findAll(crewIds(play, vehicle));
  if (isRefusal(crew)) return crew.error.code === "not-found" ? refuse("not-found", "Add the crew first.") : crew;
  for (const member of crew) {
    if (!play.senderControls(member)) return refuse("forbidden", `You do not control ${member.name}.`);
    const isNested = crewIds(play, member).length > 0 || play.state.combatants.get(vehicle.id)?.aboard;
    if (member.id === vehicle.id || isNested) return refuse("invalid", "A vehicle with a crew cannot itself be crew.");
    if (member.aboard !== null && member.aboard !== vehicle.id) {
      return refuse("conflict", `${member.name} is already aboard another vehicle.`);
    }
  }
  return crew;
}

/** Seats the crew that the vehicle's sheet now lists, and lets out those that it no longer does. */
export function seatCrew(play: Play, vehicle: Combatant, former: readonly Combatant[]): void {
  for (const member of former) play.update(member, { aboard: null });
  for (const member of crewOf(play, vehicle)) play.update(member, { aboard: vehicle.id, at: vehicle.at });
}

export function disembark(play: Play, member: Combatant): void {
  if (member.aboard === null || !play.ruleset.crew) return;
  const vehicle = play.current({ id: member.aboard });
  const staying = crewIds(play, vehicle).filter((id) => id !== member.id);
  play.update(vehicle, { sheet: play.ruleset.crew.with(vehicle.sheet, staying) });
  play.update(member, { aboard: null });
}

/** Puts a combatant on a square, with its crew. */
export function relocate(play: Play, combatant: Combatant, at: Square, scene = combatant.scene): Combatant {
  for (const member of crewOf(play, combatant)) play.update(member, { at, scene });
  return play.update(combatant, { at, scene });
}
