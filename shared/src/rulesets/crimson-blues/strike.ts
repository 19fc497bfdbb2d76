import type { Square } from "../../board/square.ts";
import type { Cause } from "../../engine/passage.ts";
import type { Play } from "../../engine/play.ts";
import type { Strike } from "../../engine/ruleset.ts";
import { formCloud } from "../../mechanics/clouds.ts";
import { caughtIn } from "../../mechanics/occupancy.ts";
import type { Combatant } from "../../state/records.ts";
import { say } from "../../visibility/report.ts";
import { squaresIn } from "./bands.ts";
import { rollCrewHit } from "./crew-hit.ts";
import { blastOf } from "./explosives.ts";
import { fragmentEffect, rollFragmentCount } from "./fragments.ts";
import type { CrimsonBlues } from "./game.ts";
import { landHit } from "./hit.ts";
import { type Effect, formatEffect, type Profile } from "./profile.ts";

type Target = Combatant<CrimsonBlues>;

/** The hit, then the blast and fragments, then the clouds. */
export function strike(play: Play<CrimsonBlues>, { profile, result, target, at, cause }: Strike<CrimsonBlues>): void {
  if (blastOf(profile.explosive) === "everything") devastate(play, profile, at, cause);
  else if (result !== "miss" && profile.explosive) explode(play, profile, target, at, cause);
  else if (result !== "miss" && target) hit(play, target, profile, cause);

  for (const { radius, duration, smoke, effect } of profile.clouds) {
    const area = { kind: "burst", at, radius: squaresIn(radius, play.settings) } as const;
    formCloud(play, { area, smoke, rounds: play.settings.durations[duration], profile: formatEffect(effect) }, cause);
  }
}

function hit(play: Play<CrimsonBlues>, target: Target, effect: Effect | Profile, cause: Cause): void {
  if (!play.countHit()) return;
  const passage = play.passage(target, cause);
  if (passage.subject.status === "dead") {
    passage.note("Already dead");
    return;
  }
  const isCrewHit = landHit(passage, effect);
  if (!isCrewHit) return;

  const { struck, nearby, pen } = rollCrewHit(passage, effect.pen);
  const inside = { ...cause, title: "Crew Hit" };
  if (struck) hit(play, struck, { ...effect, pen }, inside);
  if (!("explosive" in effect)) return;
  for (const member of nearby) catchInExplosion(play, member, { ...effect, pen }, play.settings.pointBlank, inside);
}

function explode(
  play: Play<CrimsonBlues>,
  profile: Profile,
  target: Target | undefined,
  at: Square,
  cause: Cause,
): void {
  const radius = Math.max(0, blastRadius(play, profile), fragmentRadius(play, profile));
  const area = { kind: "burst", at, radius } as const;
  play.showBlast(area, cause);
  const caught = caughtIn(play, area);
  // The GM may aim at someone whom no area reaches, such as a vehicle's crew.
  if (target && !caught.some(({ combatant }) => combatant.id === target.id))
    caught.unshift({ combatant: target, distance: 0 });
  for (const { combatant, distance } of caught) {
    if (combatant.id === target?.id && blastRadius(play, profile) < 0) hit(play, combatant, profile, cause);
    catchInExplosion(play, combatant, profile, distance, cause);
  }
}

function catchInExplosion(
  play: Play<CrimsonBlues>,
  target: Target,
  profile: Profile,
  distance: number,
  cause: Cause,
): void {
  if (distance <= blastRadius(play, profile))
    hit(play, target, profile, { ...cause, title: say`${cause.title}, blast` });
  const { fragments } = profile;
  const isAlive = (): boolean => play.current(target).status !== "dead" && !play.fault;
  if (!fragments || distance > fragmentRadius(play, profile) || !isAlive()) return;
  const count = rollFragmentCount(
    play.passage(target, { ...cause, title: say`${cause.title}, fragments` }),
    fragments,
    distance,
  );
  for (let fragment = 1; fragment <= count && isAlive(); fragment++) {
    hit(play, target, fragmentEffect(fragments), { ...cause, title: `Fragment ${fragment} of ${count}` });
  }
}

/** In squares; -1 when there is no blast. */
function blastRadius({ settings }: Play<CrimsonBlues>, { explosive }: Profile): number {
  const blast = blastOf(explosive);
  return blast === undefined || blast === "everything" ? -1 : squaresIn(blast, settings);
}

function fragmentRadius({ settings }: Play<CrimsonBlues>, { fragments }: Profile): number {
  return fragments ? squaresIn(fragments.reduced ?? fragments.full, settings) : -1;
}

/** ST.EXP: neither walls nor armour matter. With NDM it carries only its modifiers, but to everyone. */
function devastate(play: Play<CrimsonBlues>, profile: Profile, at: Square, cause: Cause): void {
  play.showBlast({ kind: "burst", at, radius: Math.max(play.scene.width, play.scene.height) }, cause);
  for (const combatant of play.combatants().filter(({ status }) => status !== "dead")) {
    if (!play.countHit()) return;
    const passage = play.passage(combatant, cause);
    if (profile.damage.length === 0) landHit(passage, profile);
    else {
      passage.note("Nothing on the board survives ST.EXP");
      passage.setStatus("dead");
    }
  }
}
