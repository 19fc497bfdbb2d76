import type { Line } from "../board/sight.ts";
import { footprintAt, overlap, squaresCrossed } from "../board/square.ts";
import { centreOf, crossingOf, meetsBox, type Segment } from "../board/walls.ts";
import type { Play } from "../engine/play.ts";
import type { Combatant } from "../state/records.ts";
import { oldestFirst } from "../state/state.ts";
import type { Visibility } from "../visibility/audience.ts";
import type { Source } from "./grants.ts";
import { knownTerrain } from "./known-terrain.ts";
import { isKnownTo } from "./sides.ts";

export interface Cover {
  /** "a low wall", or the name of what is in the way. */
  behind: string;
  /** Who may be told of it. */
  visibility: Visibility;
}

/** What shelters the target from an attack along this line, if anything does. */
export function coverOf(
  play: Play,
  attacker: Combatant,
  target: Combatant,
  line: Pick<Line, "from" | "to">,
): Cover | undefined {
  if (play.settings.coverBonus === 0) return undefined;
  if (crossesLowWall(play, target, line)) return { behind: "a low wall", visibility: "everyone" };
  const size = Math.max(attacker.size, target.size);
  const larger: Combatant[] = [];
  for (const other of play.state.combatants.values())
    if (other.size > size && other.scene === target.scene && other.id !== attacker.aboard) larger.push(other);
  if (larger.length === 0) return undefined;
  const crossed = squaresCrossed(line.from, line.to).slice(1).map(footprintAt);
  play.workBudget.spend("squareVisited", crossed.length * larger.length);
  const shields = oldestFirst(larger)
    .filter((other) => crossed.some((square) => overlap(other, square)) && isKnownTo(play, attacker, other))
    .map((other) => ({ behind: other.name, visibility: play.whoSees(other) }));
  return shields.find(({ visibility }) => visibility === "everyone") ?? shields[0];
}

function crossesLowWall(play: Play, { at: [x, y], size }: Combatant, { from, to }: Pick<Line, "from" | "to">): boolean {
  const footprint: Segment = { from: [x, y], to: [x + size, y + size] };
  const shot = { from: centreOf(from), to: centreOf(to) };
  return knownTerrain(play)
    .lowWalls.near(footprint, play.workBudget)
    .some((wall) => crossingOf(shot, wall) && meetsBox(wall, footprint));
}

export function sourceOfCover({ settings }: Play, { behind, visibility }: Cover): Source {
  const grant = { to: "defence", by: settings.coverBonus, kind: "circumstance" } as const;
  return { label: `Cover (${behind})`, grants: [grant], visibility };
}
