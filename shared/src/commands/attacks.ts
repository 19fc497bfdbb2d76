import { bestLine } from "../board/sight.ts";
import { footprintAt, formatSquare, isOnBoard, overlap, type Square } from "../board/square.ts";
import { rule } from "../engine/command-rule.ts";
import type { Cause } from "../engine/passage.ts";
import type { Play } from "../engine/play.ts";
import type { Attack, AttackResult, Reach } from "../engine/ruleset.ts";
import { checkActions, checkCanAct, spend, unlessForced } from "../mechanics/actions.ts";
import { type Aim, type AimedLine, checkOneAim, findAim, findLine } from "../mechanics/aim.ts";
import { checkOnBoard } from "../mechanics/occupancy.ts";
import { commandSchemas } from "../protocol/commands.ts";
import { foremost, isRefusal, type Refusal, refuse } from "../refusal.ts";
import type { Combatant, Game } from "../state/records.ts";
import { both, either, type Visibility, whoKnowsOf, whoSeesSquare } from "../visibility/audience.ts";
import { guarded, say, type Words } from "../visibility/report.ts";
import { signed } from "../wording.ts";

/** The actor's weapon with its profile read. */
export function findWeapon<G extends Game>(
  play: Play<G>,
  actor: Combatant<G>,
  id: string,
): Pick<Attack<G>, "weapon" | "profile"> | Refusal {
  const weapon = actor.weapons.find((each) => each.id === id);
  if (!weapon) return refuse("not-found", `${actor.name} has no such weapon.`);
  const profile = play.ruleset.parseProfile(weapon.profile, play.settings, actor.sheet);
  return isRefusal(profile) ? profile : { weapon, profile };
}

function findReach(play: Play, profile: Game["profile"], aim: Aim): Reach | Refusal {
  const reach = play.ruleset.reachOf?.(profile, play.settings) ?? { rings: [] };
  if (aim.target || reach.rings.length > 0) return reach;
  return refuse("invalid", "That has no area, so it must be aimed at a combatant and not at a square.");
}

function isDirected({ rings }: Reach): boolean {
  return rings.some(({ shape }) => shape.kind !== "burst");
}

function whoSeesAim(play: Play, { target, at }: Aim): Visibility {
  return target ? play.whoSees(target) : whoSeesSquare(play.state, play.intent.scene, at);
}

function nameOfAim(play: Play, aim: Aim): Words {
  return guarded(whoSeesAim(play, aim), aim.target?.name ?? formatSquare(aim.at), "something unseen");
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

    const { attackCost = 1 } = ruleset.allowanceOf(attacker, settings);
    const refusal = checkCanAct(play, attacker) ?? checkWeapon(play, attacker, armed.weapon, attackCost);
    if (refusal) return refusal;
    const range = ruleset.rangeOf(armed.weapon, armed.profile, settings);
    const line = findLine(play, attacker, aim, { range, line: reach.throughWalls ? "none" : "sight" });
    if (isRefusal(line)) return line;

    resolveAttack(play, { attacker, ...armed, nonlethal, modifier }, aim, reach, line);
    spend(play, attacker, { actions: attackCost ?? 0, attacks: aim.target && !reach.lands ? 1 : 0 });
  },
});

export function checkWeapon(
  play: Play,
  attacker: Combatant,
  weapon: Game["weapon"],
  cost: number | null,
): Refusal | undefined {
  const jam = play.ruleset.jamOf?.(attacker, weapon);
  const jammed = jam && unlessForced(play, refuse("cannot-act", jam));
  if (jammed) return jammed;
  if (cost !== null) return checkActions(play, attacker, cost);
  if (!play.inFight) return undefined;
  return unlessForced(play, refuse("no-actions", `${attacker.name} has no attack left this turn.`));
}

function resolveAttack(play: Play, attack: Attack, aim: Aim, reach: Reach, { from, to, stop }: AimedLine): void {
  const { attacker, weapon, profile, modifier } = attack;
  const target = stop ? undefined : aim.target;
  const whoSeesAttacker = play.whoSees(attacker);
  const title = guarded(whoSeesAttacker, weapon.name, "Attack");
  const cause: Cause = { title, source: attacker.id, secret: reach.secret ?? false };
  const whoKnows = whoKnowsOf(play.state, cause);

  const isRolled = target !== undefined && !reach.lands;
  // What needs a roll to hit is lost on an unknown wall, and an area goes off where it is stopped.
  const unrolled: AttackResult = stop && aim.target && !reach.lands ? "miss" : "hit";
  const result = isRolled ? play.ruleset.rollAttack(play.passage(target, cause), attack) : unrolled;
  const [who, whom] = [play.nameOf(attacker, "Someone"), nameOfAim(play, aim)];
  const situation = isRolled && modifier !== 0 ? ` (at ${signed(modifier)})` : "";
  const words = isRolled
    ? say`${who}${situation} ${guarded(whoSeesAim(play, aim), result === "miss" ? "misses" : "hits", "attacks")} ${whom}`
    : say`${who} ${guarded(whoSeesAttacker, `uses ${weapon.name} on`, "attacks")} ${whom}`;
  // To be told of a shot at a combatant that is hidden, or out of sight, is to be told that it exists.
  const isUnknown = aim.target && (aim.target.hidden || play.scene.sight === "party");
  const witnesses = isUnknown && !reach.lands ? whoSeesAim(play, aim) : either(whoSeesAttacker, whoSeesAim(play, aim));
  const visibility = both(whoKnows, witnesses);
  const obstacle = stop ? ", but something unseen is in the way" : "";
  play.announce(say`${words}${obstacle}`, visibility, { actor: attacker, focus: isRolled ? target.id : undefined });

  const whoSeesShot = both(whoKnows, both(whoSeesAttacker, whoSeesAim(play, aim)));
  play.report.cues.push((sees) =>
    sees(whoSeesShot) ? { kind: "shot", from, to, missed: result === "miss" } : undefined,
  );
  if (stop && result === "miss") return;
  const at = stop && !isDirected(reach) ? stop : to;
  play.ruleset.strike(play, { profile, attack, result, target, from, at, cause });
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
