import { type BoardSize, type Footprint, isOnBoard, overlap, type Square, squaresOf } from "../board/square.ts";
import type { Barriers } from "../board/walls.ts";
import { nearestFree } from "../encounter/occupancy.ts";
import { type Refusal, refuse } from "../refusal.ts";
import { type Creature, withIds } from "./creature.ts";

/** A board, and its walls if it has any. */
type Ground = BoardSize & { toMovement?: Barriers };

function isAstride(walls: Barriers, place: Footprint): boolean {
  const [left, top] = place.at;
  return squaresOf(place).some(
    ([x, y]) => (x > left && walls.block([x - 1, y], [x, y])) || (y > top && walls.block([x, y - 1], [x, y])),
  );
}

/** The place itself, or else the nearest that is free and has no wall through it. */
function clearOfWalls(ground: Ground, taken: readonly Footprint[], { at: first, size }: Footprint): Square | undefined {
  const { toMovement } = ground;
  const reached = new Map([[String(first), first]]);
  for (const at of reached.values()) {
    const place = { at, size };
    if (!(toMovement && isAstride(toMovement, place)) && !taken.some((other) => overlap(other, place))) return at;
    for (const next of squaresOf({ at: [at[0] - 1, at[1] - 1], size: 3 })) {
      if (isOnBoard({ at: next, size }, ground)) reached.set(String(next), next);
    }
  }
  return undefined;
}

/**
 * An `add` command for each creature, on free squares. Unless told where, each joins its side, and a new side gathers
 * at a point of its own across the middle of the board.
 */
export function muster<Member extends Creature>(
  creatures: readonly Member[],
  board: Ground,
  standing: readonly (Footprint & { side: string })[],
  near?: Square,
): (Member & Footprint & { type: "add" })[] | Refusal {
  const sides = [...new Set([...standing, ...creatures].map(({ side = "" }) => side))];
  const taken: Footprint[] = [...standing];
  const commands = [];
  for (const creature of creatures) {
    const { name, side = "", size = 1, weapons, items } = creature;
    const across = Math.floor((board.width * (sides.indexOf(side) + 1)) / (sides.length + 1));
    const rally = near ?? standing.find((each) => each.side === side)?.at ?? [across, Math.floor(board.height / 2)];
    const free = nearestFree(board, taken, { at: rally, size });
    const at = free && clearOfWalls(board, taken, { at: free, size });
    if (!at) return refuse("blocked", `The ${board.width} x ${board.height} board has no room for ${name}.`);
    taken.push({ at, size });
    commands.push({ ...creature, type: "add" as const, at, size, weapons: withIds(weapons), items: withIds(items) });
  }
  return commands;
}
