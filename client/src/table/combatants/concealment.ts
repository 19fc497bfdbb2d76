import { contains } from "@affray/shared/board/region";
import { squaresOf } from "@affray/shared/board/square";
import { type CombatantView, recordOf, type View } from "@affray/shared/protocol/view";

/** From the GM's view: why the players do not know of a combatant, in words that follow "is". */
export function concealmentOf(view: View, combatant: CombatantView): string | undefined {
  const { hidden, aboard, scene } = combatant;
  if (hidden || recordOf(view.combatants, aboard ?? null)?.hidden) return "hidden";
  if (scene !== view.scene) return "on another scene";
  const fog = recordOf(view.scenes, scene)?.fog ?? [];
  return squaresOf(combatant).every((square) => contains(fog, square)) ? "under fog" : undefined;
}
