// The attack that a step makes, and whom an attack leaves for further steps to act on.
import { layShape } from "../board/shapes.ts";
import type { Play } from "../engine/play.ts";
import type { Ruleset } from "../engine/ruleset.ts";
import { outcomesOf } from "../ledger/outcomes.ts";
import { onceFor } from "../once-for.ts";
import type { AttackStep, Grant, StrikeStep } from "../protocol/steps.ts";
import { isRefusal, type Refusal } from "../refusal.ts";
import { asks } from "../state/asking.ts";
import type { Combatant } from "../state/records.ts";
import { whoControls, whoReadsSheet } from "../visibility/audience.ts";
import { holds } from "./ability-tests.ts";
import { aimAt, findLine } from "./aim.ts";
import { type Blow, checkUsable, findWeapon, isDirected, reachOf, resolveAttack, type Swing } from "./attack.ts";
import { caughtIn } from "./occupancy.ts";
import { checkSpends } from "./resources.ts";

/** A game rolls attacks only with a weapon, so one with no bonus and no tricks stands in. */
const plainWeaponOf = onceFor(({ weaponSchema, typical }: Ruleset) => {
  const { name, profile } = typical.weapon;
  return (
    weaponSchema.safeParse({ id: "none", name, profile }).data ?? weaponSchema.parse({ ...typical.weapon, id: "none" })
  );
});

type Means = Pick<Swing, "weapon" | "profile" | "weaponless"> & { range: number; grants: Grant[] };

function meansOf(play: Play, user: Combatant, step: StrikeStep | AttackStep, name: string): Means | Refusal {
  const { ruleset, settings } = play;
  if ("strike" in step) {
    const armed = findWeapon(play, user, step.strike);
    if (isRefusal(armed)) return armed;
    const grants: Grant[] = [
      { to: "attack", by: step.modifier ?? 0 },
      { to: "damage", extra: step.extra },
    ];
    return { ...armed, range: ruleset.rangeOf(armed.weapon, armed.profile, settings), grants };
  }
  const plain = plainWeaponOf(ruleset);
  const weapon = { ...plain, id: "", name, profile: step.damage ?? plain.profile };
  const profile = ruleset.parseProfile(weapon.profile, settings, user.sheet);
  if (isRefusal(profile)) return profile;
  const weaponless = { dealsDamage: step.damage !== undefined };
  return { weapon, profile, weaponless, range: Infinity, grants: [{ to: "attack", by: step.attack }] };
}

/** The attack that a step of the named ability makes, or why it cannot. */
export function swingOf(
  play: Play,
  attacker: Combatant,
  target: Combatant,
  step: StrikeStep | AttackStep,
  { name, tags }: { name: string; tags: readonly string[] },
): Swing | Refusal {
  const means = meansOf(play, attacker, step, name);
  if (isRefusal(means)) return means;
  const { range, grants, ...armed } = means;
  const [aim, reach] = [aimAt(target), reachOf(play, armed.profile)];
  const line =
    (armed.weaponless ? undefined : checkUsable(play, attacker, armed.weapon, target)) ??
    checkSpends(play, attacker, [armed.weapon.spends]) ??
    findLine(play, attacker, aim, { range, line: reach.throughWalls ? "none" : "sight" });
  if (isRefusal(line)) return line;
  const sources = [{ label: name, grants, whoKnows: whoReadsSheet(play.state, attacker) }];
  return { attacker, ...armed, nonlethal: false, situation: 0, aim, reach, line, ability: { tags, sources } };
}

export interface Landed extends Blow {
  victims: Combatant[];
  critical: Combatant[];
}

/** Makes an attack. If it hits and `hasSteps` to follow it, gives whom it hit. */
export function land(play: Play, swing: Swing, isReaction: boolean, hasSteps: boolean): Landed | undefined {
  const { attacker, weapon, aim } = swing;
  const situation = { self: attacker, target: aim.target, weapon: weapon.id };
  const isIdle = !play.intent.forced && aim.target && !holds(play, weapon.if, situation);
  if (isIdle)
    play.announce(`${attacker.name}'s ${weapon.name} has no effect`, whoControls(attacker), { actor: attacker });
  const { passages } = play.report;
  const first = passages.length;
  const blow = isIdle ? undefined : resolveAttack(play, swing);
  if (!isReaction) rememberHit(play, swing, blow);
  if (!blow || blow.result === "miss" || !hasSteps) return undefined;
  // In some games it is the victim's save, and not the attack roll, that makes a critical.
  const outcomes = outcomesOf(passages.slice(first).flatMap((passage) => passage.viewFor(() => true) ?? []));
  const victims = victimsOf(play, swing);
  const critical = victims.filter((victim) => blow.result === "critical" || outcomes.get(victim.id)?.critical);
  return { ...blow, victims, critical };
}

/** A silent hit is not remembered, since what followed from it would give it away. */
function rememberHit(play: Play, { attacker, weapon, aim, weaponless }: Swing, blow: Blow | undefined): void {
  const before = attacker.lastHit;
  if (!before && !asks(attacker, "justHit") && !asks(attacker, "hitsInARow")) return;
  const target = blow && blow.result !== "miss" && !blow.cause.secret && !weaponless ? aim.target?.id : undefined;
  const count = before && before.target === target && before.weapon === weapon.id ? before.count + 1 : 1;
  play.update(attacker, { lastHit: target === undefined ? null : { target, weapon: weapon.id, count } });
}

function victimsOf(play: Play, { attacker, aim, reach, line }: Swing): Combatant[] {
  const [ring] = reach.rings;
  if (!reach.lands || !ring) return aim.target ? [aim.target] : [];
  const area = layShape(ring.shape, line.from, isDirected(reach) ? line.to : (line.stop ?? line.to));
  const caught = caughtIn(play, area).map(({ combatant }) => combatant);
  return caught.filter(({ id }) => id !== attacker.id || !isDirected(reach));
}
