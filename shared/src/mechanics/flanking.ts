import { hasLineOfEffect } from "../board/sight.ts";
import { type Footprint, gap, nearestSquare, squaresOf } from "../board/square.ts";
import type { Play } from "../engine/play.ts";
import type { ConditionRule } from "../protocol/steps.ts";
import type { Combatant } from "../state/records.ts";
import { both, type Visibility } from "../visibility/audience.ts";
import { conditionThat } from "./conditions.ts";
import { isSheltered } from "./occupancy.ts";
import { areAllies, isKnownTo } from "./sides.ts";

/** Whether `a` is within a distance of `b`, with no wall between their nearest squares. */
export function isNear(play: Play, a: Footprint, b: Footprint, squares: number): boolean {
  if (gap(a, b, play.settings.diagonals) > squares) return false;
  const from = nearestSquare(a, b.at);
  return hasLineOfEffect(play.terrain, from, nearestSquare(b, from));
}

/** Who else, on the user's side, is standing beside the target. */
export function alliesBeside(play: Play, user: Combatant, target: Combatant): Combatant[] {
  const allies: Combatant[] = [];
  for (const other of play.state.combatants.values()) {
    if (other.side !== user.side || other.id === user.id || other.id === target.id) continue;
    const isThere = other.status === "up" && other.scene === target.scene && isNear(play, other, target, 1);
    if (isThere && areAllies(user, other) && !isSheltered(play.state, other) && isKnownTo(play, user, other))
      allies.push(other);
  }
  return allies;
}

/** The sides and corners of the target that a neighbour touches. Opposite ones are each other's negative. */
function sidesTouched(neighbour: Footprint, target: Footprint): number[] {
  return squaresOf(neighbour).flatMap((square) => {
    const [x, y] = nearestSquare(target, square);
    const [dx, dy] = [square[0] - x, square[1] - y];
    return Math.max(Math.abs(dx), Math.abs(dy)) === 1 ? dx + 3 * dy : [];
  });
}

export interface Flank {
  /** The condition that the target counts as having, to this attacker. */
  rule: ConditionRule;
  visibility: Visibility;
}

export function flankOn(play: Play, target: Combatant, attacker: Combatant): Flank | undefined {
  const { ruleset, settings } = play;
  const rule = ruleset.flanked?.(settings, target);
  if (!rule || gap(attacker, target, "equal") !== 1) return undefined;
  const partner = alliesBeside(play, attacker, target).find((ally) => {
    const opposite = sidesTouched(attacker, target).map((side) => -side);
    const isOpposite = sidesTouched(ally, target).some((side) => opposite.includes(side));
    return isOpposite && !conditionThat(play, "stopsActing", ally);
  });
  if (!partner || ruleset.shrugsOff?.(target, rule.id, settings, rule)) return undefined;
  return { rule, visibility: both(play.whoSees(attacker), play.whoSees(partner)) };
}
