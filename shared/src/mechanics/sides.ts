import type { Play } from "../engine/play.ts";
import { type Ability, parseArea } from "../protocol/abilities.ts";
import { isPlayers } from "../protocol/helper-seats.ts";
import type { Combatant } from "../state/records.ts";

export { sideOf } from "../visibility/audience.ts";

export function areAllies(a: Combatant, b: Combatant): boolean {
  if (a.id === b.id) return true;
  return a.side === b.side && (a.side !== "" || (isPlayers(a.controller) && isPlayers(b.controller)));
}

/** Whether the creature is on the side that the ability is for. */
export function isFor({ who }: Pick<Ability, "who">, user: Combatant, creature: Combatant): boolean {
  return who === "anyone" || areAllies(user, creature) === (who === "allies");
}

/** Whether an ability's area acts on a creature that stands in it. */
export function isCaughtBy(ability: Pick<Ability, "who" | "area">, user: Combatant, creature: Combatant): boolean {
  const kind = parseArea(ability.area)?.kind;
  const mayCatchUser = kind === "burst" || (kind === "around" && ability.who === "allies");
  return isFor(ability, user, creature) && (mayCatchUser || creature.id !== user.id);
}

/** One that is hidden from the sender, or from the actor's player, lends nothing and is in nobody's way. */
export function isKnownTo(play: Play, actor: Combatant, other: Combatant): boolean {
  const visibility = play.whoSees(other);
  if (visibility === "everyone") return true;
  return play.senderSees(visibility) && (actor.controller === null || visibility.includes(actor.controller));
}
