import type { BoardSize, Footprint } from "@affray/shared/board/square";
import { nearestFree } from "@affray/shared/encounter/occupancy";
import { type Creature, withIds } from "@affray/shared/forms/creature";
import { type Refusal, refuse } from "@affray/shared/refusal";

/** An `add` command for each creature. Each side gathers at its own point across the middle of the board. */
export function muster<Member extends Creature>(
  creatures: readonly Member[],
  board: BoardSize,
  standing: readonly Footprint[],
): (Member & Footprint & { type: "add" })[] | Refusal {
  const sides = [...new Set(creatures.map(({ side }) => side))];
  const taken = [...standing];
  const commands = [];
  for (const creature of creatures) {
    const { name, side, size = 1, weapons, items } = creature;
    const across = Math.floor((board.width * (sides.indexOf(side) + 1)) / (sides.length + 1));
    const at = nearestFree(board, taken, { at: [across, Math.floor(board.height / 2)], size });
    if (!at) return refuse("blocked", `The ${board.width} x ${board.height} board has no room for ${name}.`);
    taken.push({ at, size });
    commands.push({ ...creature, type: "add" as const, at, size, weapons: withIds(weapons), items: withIds(items) });
  }
  return commands;
}
