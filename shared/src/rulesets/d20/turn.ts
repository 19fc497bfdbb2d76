import type { Play } from "../../engine/play.ts";
import { causeOf } from "../../mechanics/conditions.ts";
import type { Combatant } from "../../state/records.ts";
import type { D20Game, D20Rules } from "./game.ts";
import { dealDamage } from "./hit.ts";
import { inForce, isPersistent, profileOf, rollFlatCheck } from "./persistent.ts";

/** The start of a turn: each damaging condition ticks, oldest first. */
export function tickConditions<G extends D20Game>(rules: D20Rules<G>, play: Play<G>, combatant: Combatant<G>): void {
  for (const { id, instance } of inForce(rules, combatant.conditions, play.settings)) {
    // An earlier tick may have ended or changed this one.
    const bearer = play.current(combatant);
    const condition = bearer.conditions.find((each) => each.id === id && each.instance === instance);
    if (!condition || bearer.status === "dead") continue;
    const profile = profileOf(rules, condition, play.settings);
    if (profile) dealDamage(rules, play.passage(bearer, causeOf(condition)), profile, profile.parts);
    else rules.tick?.(play, bearer, condition);
  }
}

/** The end of a turn: a flat check against each persistent damage, oldest first. */
export function rollFlatChecks<G extends D20Game>(rules: D20Rules<G>, play: Play<G>, combatant: Combatant<G>): void {
  const check = { dc: play.settings.flatCheckDc, house: rules.borrowsRules };
  for (const condition of inForce(rules, combatant.conditions, play.settings).filter(isPersistent)) {
    rollFlatCheck(play.passage(combatant, causeOf(condition)), condition, check);
  }
}
