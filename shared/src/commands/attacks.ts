import { bestLine } from "../board/sight.ts";
import { footprintAt, formatSquare, isOnBoard, overlap, type Square } from "../board/square.ts";
import { rule } from "../engine/command-rule.ts";
import type { Cause } from "../engine/passage.ts";
import type { Play } from "../engine/play.ts";
import type { Reach } from "../engine/ruleset.ts";
import { charge, checkActions, checkCanAct, costOf, unlessForced } from "../mechanics/actions.ts";
import { type Aim, checkOneAim, findAim, findLine } from "../mechanics/aim.ts";
import { checkUsable, findWeapon, isDirected, reachOf, whoSeesAim } from "../mechanics/attack.ts";
import { checkOnBoard } from "../mechanics/occupancy.ts";
import { checkSpends } from "../mechanics/resources.ts";
import { attackWith } from "../mechanics/steps.ts";
import { commandSchemas } from "../protocol/commands.ts";
import { foremost, isRefusal, type Refusal, refuse } from "../refusal.ts";
import type { Combatant, Game } from "../state/records.ts";
import { both, whoKnowsOf } from "../visibility/audience.ts";

function findReach(play: Play, profile: Game["profile"], aim: Aim): Reach | Refusal {
  const reach = reachOf(play, profile);
  if (aim.target || reach.rings.length > 0) return reach;
  return refuse("invalid", "That has no area, so it must be aimed at a combatant and not at a square.");
}

const attack = rule(commandSchemas.attack, {
  who: "players",
  run(play, command) {
    const { ruleset, settings } = play;
    const { nonlethal = false, modifier = 0 } = command;
    const unclear = checkOneAim(command);
    if (unclear) return unclear;
    if (nonlethal && !ruleset.allowsNonlethal) return refuse("invalid", `${ruleset.name} has no nonlethal attacks.`);
    const attacker = play.findActor(command.actor);
    if (isRefusal(attacker)) return attacker;
    const armed = findWeapon(play, attacker, command.weapon);
    if (isRefusal(armed)) return armed;
    const aim = findAim(play, command);
    if (isRefusal(aim)) return aim;
    const reach = findReach(play, armed.profile, aim);
    if (isRefusal(reach)) return reach;
    if (isDirected(reach) && overlap(attacker, aim))
      return refuse("invalid", "Aim away from the attacker's own square.");

    const attackCost = attackCostOf(play, attacker, armed.weapon);
    const refusal = checkCanAct(play, attacker) ?? checkWeapon(play, attacker, armed.weapon, attackCost, aim.target);
    if (refusal) return refusal;
    const range = ruleset.rangeOf(armed.weapon, armed.profile, settings);
    const line = findLine(play, attacker, aim, { range, line: reach.throughWalls ? "none" : "sight" });
    if (isRefusal(line)) return line;

    attackWith(play, { attacker, ...armed, nonlethal, situation: modifier, aim, reach, line });
    charge(play, attacker, { actions: attackCost ?? 0, attacks: aim.target && !reach.lands ? 1 : 0 });
  },
});

/** The actions that an attack with the weapon costs; null when the attacker has no attack left. */
export function attackCostOf(play: Play, attacker: Combatant, { actions }: Game["weapon"]): number | null {
  const { attackCost = 1 } = play.ruleset.allowanceOf(attacker, play.settings);
  return attackCost === null || actions === undefined ? attackCost : costOf(play, attacker, actions);
}

export function checkWeapon(
  play: Play,
  attacker: Combatant,
  weapon: Game["weapon"],
  cost: number | null,
  target?: Combatant,
): Refusal | undefined {
  const isSpent = cost === null && play.inFight;
  return (
    checkUsable(play, attacker, weapon, target) ??
    (isSpent
      ? unlessForced(play, refuse("no-actions", `${attacker.name} has no attack left this turn.`))
      : undefined) ??
    checkActions(play, attacker, cost ?? 0) ??
    checkSpends(play, attacker, [weapon.spends])
  );
}

/** The GM's damage comes `from` a square as an attack would. With none, it falls on the aim's own square. */
export function lineOfDamage(play: Play, aim: Aim, reach: Reach, from?: Square): { from: Square; to: Square } {
  if (!from || !isOnBoard(footprintAt(from), play.scene) || aim.size === 1) return { from: from ?? aim.at, to: aim.at };
  return bestLine(play.terrain, footprintAt(from), aim, reach.throughWalls);
}

const damage = rule(commandSchemas.damage, {
  who: "gm",
  run(play, command) {
    const aim = checkOneAim(command) ?? findAim(play, command);
    const profile = play.ruleset.parseProfile(command.profile, play.settings);
    if (isRefusal(aim) || isRefusal(profile)) return foremost(aim, profile);
    const reach = findReach(play, profile, aim);
    if (isRefusal(reach)) return reach;
    const { target } = aim;
    const source = footprintAt(command.from ?? aim.at);
    if (isDirected(reach) && overlap(source, aim)) {
      return refuse("invalid", 'A cone or a line needs a "from" square, away from the aim.');
    }
    const offBoard = checkOnBoard(play, aim) ?? checkOnBoard(play, source);
    if (offBoard) return offBoard;

    const { from, to: at } = lineOfDamage(play, aim, reach, command.from);
    const cause: Cause = { title: "Damage", source: null, secret: reach.secret ?? false };
    const visibility = both(whoKnowsOf(play.state, cause), whoSeesAim(play, aim));
    play.announce(target ? `${target.name} is hit` : `Something strikes ${formatSquare(at)}`, visibility, {
      focus: target?.id,
    });
    play.ruleset.strike(play, { profile, attack: undefined, result: "hit", target, from, at, cause });
  },
});

export const attackRules = [attack, damage];
