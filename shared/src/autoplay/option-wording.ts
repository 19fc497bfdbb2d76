import { formatSquare } from "../board/square.ts";
import type { Play } from "../engine/play.ts";
import type { CoreCommand } from "../protocol/commands.ts";
import type { Combatant } from "../state/records.ts";

/** One of the actor's commands, as a button would say it. */
export function formatOption({ state }: Play, actor: Combatant, command: CoreCommand): string {
  const nameOf = (id: string): string => state.combatants.get(id)?.name ?? "someone";
  const named = (gear: readonly { id: string; name: string }[], meant: string | undefined): string =>
    gear.find(({ id }) => id === meant)?.name ?? "it";
  switch (command.type) {
    case "move":
      return `Move to ${formatSquare(command.to ?? command.path?.at(-1) ?? actor.at)}`;
    case "attack": {
      const aim = command.at ? formatSquare(command.at) : nameOf(command.target ?? "");
      return `Attack ${aim} with ${named(actor.weapons, command.weapon)}`;
    }
    case "use": {
      const { target, targets = target ? [target] : [], at, to } = command;
      const whom = [...new Set(targets)].map(nameOf).join(" and ");
      const aim = at ? ` at ${formatSquare(at)}` : whom && ` on ${whom}`;
      return `Use ${named(actor.abilities, command.ability)}${aim}${to ? `, from ${formatSquare(to)}` : ""}`;
    }
    case "heal":
      return `Heal ${nameOf(command.target)} with ${named(actor.items, command.item)}`;
    case "escape":
      return `Escape ${actor.conditions.find(({ id }) => id === command.condition)?.label ?? command.condition}`;
    case "door": {
      const [x, y] = state.walls.get(command.wall)?.from ?? actor.at;
      return `${command.open ? "Open" : "Close"} the door at ${formatSquare([Math.round(x), Math.round(y)])}`;
    }
    default:
      return "End the turn";
  }
}
