import { formatSquare } from "../board/square.ts";
import type { Cause, Passage } from "../engine/passage.ts";
import type { Play } from "../engine/play.ts";
import type { Attack, AttackResult, Reach } from "../engine/ruleset.ts";
import { isRefusal, type Refusal, refuse } from "../refusal.ts";
import type { Combatant, Game } from "../state/records.ts";
import { both, either, type Visibility, whoKnowsOf, whoSeesSquare } from "../visibility/audience.ts";
import { guarded, say, type Words } from "../visibility/report.ts";
import { signed } from "../wording.ts";
import { mayHold } from "./ability-tests.ts";
import { unlessForced } from "./actions.ts";
import type { Aim, AimedLine } from "./aim.ts";
import { coverOf, sourceOfCover } from "./cover.ts";
import type { Source } from "./grants.ts";
import { explain, joined, type Occasion, rollWith, type Tally, tallyOf, totalOf } from "./modifiers.ts";
import { pay } from "./resources.ts";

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

/** Refuses a weapon that is jammed, or whose tests do not hold. */
export function checkUsable(
  play: Play,
  attacker: Combatant,
  weapon: Game["weapon"],
  target: Combatant | undefined,
): Refusal | undefined {
  const isBarred = !mayHold(play, weapon.if, { self: attacker, target, weapon: weapon.id });
  const objection = play.ruleset.jamOf?.(attacker, weapon) ?? (isBarred && unmetNeeds(weapon));
  return objection ? unlessForced(play, refuse("cannot-act", objection)) : undefined;
}

export function unmetNeeds({ name }: { name: string }): string {
  return `What ${name} needs does not hold.`;
}

export function reachOf({ ruleset, settings }: Play, profile: Game["profile"]): Reach {
  return ruleset.reachOf?.(profile, settings) ?? { rings: [] };
}

export function isDirected({ rings }: Reach): boolean {
  return rings.some(({ shape }) => shape.kind !== "burst");
}

export function whoSeesAim(play: Play, { target, at }: Aim): Visibility {
  return target ? play.whoSees(target) : whoSeesSquare(play.state, play.intent.scene, at);
}

/** To be told of a deed against a combatant that is hidden, or out of sight, is to be told that it exists. */
export function isUnknown(play: Play, { target }: Aim): boolean {
  return target !== undefined && (target.hidden || play.scene.sight === "party");
}

export function nameOfAim(play: Play, aim: Aim): Words {
  return guarded(whoSeesAim(play, aim), aim.target?.name ?? formatSquare(aim.at), "something unseen");
}

/** An attack before its modifiers are counted. */
export interface Swing extends Pick<Attack, "attacker" | "weapon" | "profile" | "nonlethal" | "situation"> {
  aim: Aim;
  reach: Reach;
  line: AimedLine;
  /** The ability that it is a step of. */
  ability?: { tags: readonly string[]; sources: readonly Source[] };
  /** Its weapon only stands in for the roll, and so does its profile if it deals no damage. */
  weaponless?: { dealsDamage: boolean };
}

export interface Blow {
  result: AttackResult;
  cause: Cause;
  tags: readonly string[];
}

/** Pays for an attack, rolls it, tells the table, and lands it. */
export function resolveAttack(play: Play, swing: Swing): Blow {
  const { attacker, weapon, nonlethal, situation, aim, reach, line, ability, weaponless } = swing;
  const isHarmless = weaponless?.dealsDamage === false;
  const { from, to, stop } = line;
  const target = stop ? undefined : aim.target;
  const title = guarded(play.whoSees(attacker), weapon.name, "Attack");
  const cause: Cause = { title, source: attacker.id, secret: reach.secret ?? false, isDirect: true };
  if (weapon.spends) pay(play.passage(attacker, cause), weapon.spends);

  const ownTags = isHarmless ? [] : (play.ruleset.tagsOf?.(swing.profile) ?? []);
  const tags = ability ? [...ownTags, ...ability.tags] : ownTags;
  const occasion = { target, weapon: weapon.id, tags, secret: cause.secret, sources: ability?.sources };
  const attack: Attack = {
    attacker,
    weapon,
    profile: swing.profile,
    nonlethal,
    situation,
    modifier: situation,
    terms: [],
  };
  const rolled = target && !reach.lands ? play.passage(target, cause) : undefined;
  // What needs a roll to hit is lost on an unknown wall, and an area goes off where it is stopped.
  const unrolled: AttackResult = stop && aim.target && !reach.lands ? "miss" : "hit";
  const result = rolled ? play.reactions.toAttack(rolled, () => rollAttack(rolled, attack, occasion, line)) : unrolled;
  if (!result) {
    play.announce(`${attacker.name}'s attack is cut short`, play.whoSees(attacker));
    return { result: "miss", cause, tags };
  }
  tell(play, swing, cause, result);
  if (isHarmless || (stop && result === "miss")) return { result, cause, tags };

  const more = result === "miss" || weaponless ? undefined : tallyOf(play, attacker, ["damage"], occasion);
  const profile = more?.counted.length
    ? withDamage(rolled ?? play.passage(attacker, cause), swing.profile, more)
    : swing.profile;
  const at = stop && !isDirected(reach) ? stop : to;
  const landed = profile === swing.profile ? attack : { ...attack, profile };
  const blow = { result, cause: result === "critical" ? { ...cause, isCritical: true } : cause, tags };
  play.ruleset.strike(play, { profile, attack: landed, result, target, from, at, cause: blow.cause });
  return blow;
}

function rollAttack(passage: Passage, attack: Attack, occasion: Occasion, line: AimedLine): AttackResult {
  const { play, subject } = passage;
  const attacker = play.current(attack.attacker);
  const cover = coverOf(play, attacker, subject, line);
  const { weapon, tags, secret } = occasion;
  const sources = cover && [sourceOfCover(play, cover)];
  const defence = { target: attacker, weapon, tags, secret, sources, actor: attacker };
  const tally = joined(tallyOf(play, attacker, ["attack"], occasion), tallyOf(play, subject, ["defence"], defence));
  const result = rollWith(passage, "attack", tally, (terms) => {
    const modified = terms.length > 0 ? { ...attack, terms, modifier: attack.situation + totalOf(terms) } : attack;
    return play.ruleset.rollAttack(passage, modified);
  });
  play.report.attacks.push({ id: subject.id, isHit: result !== "miss" });
  return result;
}

function withDamage(passage: Passage, profile: Game["profile"], tally: Tally): Game["profile"] {
  const { ruleset, settings } = passage.play;
  explain(passage, tally);
  return [totalOf(tally.counted), ...tally.counted.map(({ extra }) => extra)].reduce((sum: Game["profile"], more) => {
    const added = more ? ruleset.addDamage?.(sum, more, settings) : undefined;
    if (isRefusal(added)) passage.note("Some of that has nothing in this weapon to join, or is past the limit on dice");
    return !added || isRefusal(added) ? sum : added;
  }, profile);
}

function tell(play: Play, swing: Swing, cause: Cause, result: AttackResult): void {
  const { attacker, weapon, situation, aim, reach } = swing;
  const { from, to, stop } = swing.line;
  const [whoSeesAttacker, whoSeesIt] = [play.whoSees(attacker), whoSeesAim(play, aim)];
  const whoKnows = whoKnowsOf(play.state, cause);
  const rolledAgainst = stop || reach.lands ? undefined : aim.target;
  const [who, whom] = [play.nameOf(attacker, "Someone"), nameOfAim(play, aim)];
  const at = situation === 0 ? "" : ` (at ${signed(situation)})`;
  const deed = rolledAgainst
    ? say`${who}${at} ${guarded(whoSeesIt, result === "miss" ? "misses" : "hits", "attacks")} ${whom}`
    : say`${who} ${guarded(whoSeesAttacker, `uses ${weapon.name} on`, "attacks")} ${whom}`;
  const words = stop ? say`${deed}, but something unseen is in the way` : deed;
  const witnesses = isUnknown(play, aim) && !reach.lands ? whoSeesIt : either(whoSeesAttacker, whoSeesIt);
  // An ability may strike twice, so its damage is told once for all, after its hits and misses.
  if (swing.ability) play.mention(words, both(whoKnows, witnesses), attacker);
  else play.announce(words, both(whoKnows, witnesses), { actor: attacker, focus: rolledAgainst?.id });

  const whoSeesShot = both(whoKnows, both(whoSeesAttacker, whoSeesIt));
  play.report.cues.push((sees) =>
    sees(whoSeesShot) ? { kind: "shot", from, to, missed: result === "miss" } : undefined,
  );
}
