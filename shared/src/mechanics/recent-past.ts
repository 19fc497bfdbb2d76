// When the tests `justHit`, `hitsInARow` and `hurtBy` stop holding.
import type { Play } from "../engine/play.ts";
import type { Game } from "../state/records.ts";

export function forgetHit<G extends Game>(play: Play<G>, combatant: { id: string }): void {
  if (play.current(combatant).lastHit) play.update(combatant, { lastHit: null });
}

/** After a turn, a fight or a rest. What has felled a creature keeps it from regenerating until it is up again. */
export function forgetThePast(play: Play, combatant: { id: string }): void {
  forgetHit(play, combatant);
  const { status, hurtBy } = play.current(combatant);
  if (status === "up" && hurtBy.length > 0) play.update(combatant, { hurtBy: [] });
}
