import { type Ground, nearestFree } from "../board/free-place.ts";
import type { Footprint, Square } from "../board/square.ts";
import { type Refusal, refuse } from "../refusal.ts";
import type { Creature } from "./creature.ts";
import type { Values } from "./fields.ts";
import { withListIds } from "./ids.ts";
import { changesFor, type Needs } from "./needs.ts";

/**
 * An `add` command for each creature, on free squares. Unless told where, each joins its side, and a new side gathers
 * at a point of its own across the middle of the board.
 */
export function spawnCommands<Member extends Creature & { needs?: Needs | undefined }>(
  creatures: readonly Member[],
  board: Ground,
  standing: readonly (Footprint & { side: string })[],
  near?: Square,
): (Omit<Member, "needs"> & { type: "add"; at: Square; size: number })[] | Refusal {
  const sides = [...new Set([...standing, ...creatures].map(({ side = "" }) => side))];
  const taken: Footprint[] = [...standing];
  const commands = [];
  for (const creature of creatures) {
    const { name, side = "", size = 1 } = creature;
    const across = Math.floor((board.width * (sides.indexOf(side) + 1)) / (sides.length + 1));
    const rally = near ?? standing.find((each) => each.side === side)?.at ?? [across, Math.floor(board.height / 2)];
    const at = nearestFree(board, taken, { at: rally, size });
    if (!at) return refuse("blocked", `The ${board.width} x ${board.height} board has no room for ${name}.`);
    taken.push({ at, size });
    const { needs: _, ...fields } = withListIds(creature);
    commands.push({ ...fields, type: "add" as const, at, size });
  }
  return commands;
}

/** What goes before the adds, if the table lacks anything that the creatures need. */
export function settingsCommands(table: Values, creatures: readonly { needs?: Needs | undefined }[]): Values[] {
  const settings = changesFor(table, creatures);
  return settings ? [{ type: "settings", settings }] : [];
}

/** A refusal of such a batch, about the creature and not its command's number. */
export function byCreature({ error }: Refusal, commands: readonly Values[]): Refusal {
  const message = error.message.replace(/^Command (\d+)/, (_, number) =>
    String(commands[number - 1]?.name ?? "The settings that they need"),
  );
  return { error: { ...error, message } };
}
