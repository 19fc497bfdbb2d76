import { stepsOn } from "../board/paths.ts";
import { distance, type Footprint, overlap, type Square } from "../board/square.ts";
import type { Passage } from "../engine/passage.ts";
import type { Combatant } from "../state/records.ts";
import { both, whoSees } from "../visibility/audience.ts";
import { guarded } from "../visibility/report.ts";
import { plural } from "../wording.ts";
import { standInClouds } from "./clouds.ts";
import { relocate } from "./crew.ts";
import { occupantsOf } from "./occupancy.ts";
import { isKnownTo } from "./sides.ts";

/** The squares along the line through both centres: away from the origin, or for less than 0 towards it. */
function lineFrom(origin: Footprint, { at, size }: Footprint, squares: number): Square[] {
  const offset = (axis: 0 | 1): number => (2 * (at[axis] - origin.at[axis]) + size - origin.size) * Math.sign(squares);
  const [dx, dy] = [offset(0), offset(1)];
  const longer = Math.max(Math.abs(dx), Math.abs(dy));
  const along = (delta: number, steps: number): number =>
    Math.sign(delta) * Math.round((Math.abs(delta) * steps) / longer);
  const length = longer === 0 ? 0 : Math.abs(squares);
  return Array.from({ length }, (_, index) => [at[0] + along(dx, index + 1), at[1] + along(dy, index + 1)]);
}

/** House ruling: diagonals count as they do for a range, and the crew of a vehicle stay aboard. */
export function push(passage: Passage, pusher: Combatant | undefined, origin: Footprint, squares: number): void {
  const { play, subject } = passage;
  const { diagonals } = play.settings;
  const canStep = stepsOn(play.terrain, subject.size);
  const isInTheWay = (other: Combatant): boolean => isKnownTo(play, pusher ?? subject, other);
  const trail = [{ at: subject.at, visibility: whoSees(play.state, subject) }];
  const met = new Set<string>();
  for (const at of subject.aboard === null ? lineFrom(origin, subject, squares) : []) {
    const place = { at, size: subject.size };
    play.workBudget.spend("squareVisited", play.state.combatants.size);
    const isOpen = canStep(passage.subject.at, at) && !overlap(place, origin);
    if (distance(subject.at, at, diagonals) > Math.abs(squares) || !isOpen || play.fault) break;
    if (occupantsOf(play, place, [subject.id]).some(isInTheWay)) break;
    const moved = relocate(play, passage.subject, at);
    trail.push({ at, visibility: whoSees(play.state, moved) });
    standInClouds(play, moved, met);
    if (passage.subject.at !== at) break;
  }
  const verb = squares < 0 ? "pulled" : "pushed";
  const length = distance(subject.at, trail.at(-1)?.at ?? subject.at, diagonals);
  const whoSeesAll = trail.map(({ visibility }) => visibility).reduce(both);
  const told = length === 0 ? `Cannot be ${verb} any further` : `Is ${verb} ${plural(length, "square")}`;
  passage.note(guarded(whoSeesAll, told, `Is ${verb}`));
  play.report.cues.push((sees) => {
    const seen = trail.filter(({ visibility }) => sees(visibility)).map(({ at }) => at);
    return seen.length > 1 ? { kind: "path", combatant: subject.id, squares: seen } : undefined;
  });
}
