import { touches } from "../board/region.ts";
import { type Area, regionOf } from "../board/shapes.ts";
import { formatSquare } from "../board/square.ts";
import type { Play } from "../engine/play.ts";
import { limits } from "../limits.ts";
import { isRefusal } from "../refusal.ts";
import type { Cloud, Combatant, Game, Origin } from "../state/records.ts";
import { nextOrdinal } from "../state/state.ts";
import { both, type Visibility, whoKnowsOf, whoSeesSquare } from "../visibility/audience.ts";
import { guarded, say, type Words } from "../visibility/report.ts";
import { plural } from "../wording.ts";
import { endConditions } from "./conditions.ts";
import { exposed, isSheltered } from "./occupancy.ts";
import { isCaughtBy } from "./sides.ts";

export interface NewCloud
  extends Pick<Cloud, "area" | "smoke" | "profile">,
    Partial<Pick<Cloud, "effect" | "difficult">> {
  rounds: number;
}

export function formCloud<G extends Game>(play: Play<G>, { rounds, ...form }: NewCloud, origin: Origin): void {
  if (play.state.clouds.size >= limits.clouds) {
    play.exceed(`A table may have at most ${limits.clouds} clouds.`);
    return;
  }
  const cloud: Cloud = {
    id: play.newId(),
    ordinal: nextOrdinal(play.state.clouds),
    scene: play.intent.scene,
    effect: null,
    difficult: false,
    ...form,
    squares: regionOf(play.terrain, form.area),
    timer: play.timer(rounds),
    source: origin.source,
    secret: origin.secret,
  };
  play.draft.put("clouds", cloud);
  play.mention(`${kindOf(cloud)} forms for ${plural(rounds, "round")}`, whoSeesCentre(play, cloud));
  // A cone or a line starts at its attacker, who may be large enough to stand in it.
  const spared = form.area.kind === "burst" ? null : origin.source;
  for (const combatant of exposed(play)) {
    if (combatant.id !== spared && touches(cloud.squares, combatant)) affect(play, cloud, combatant);
  }
}

/** Lays a cloud again after it has moved or the walls have changed. It affects those whom it newly covers. */
export function spreadCloud(play: Play, cloud: Cloud, area: Area = cloud.area): void {
  const spread = { ...cloud, area, squares: regionOf(play.terrain, area) };
  play.draft.put("clouds", spread);
  for (const combatant of exposed(play)) {
    if (!touches(spread.squares, combatant)) leaveClouds(play, combatant);
    else if (!touches(cloud.squares, combatant)) affect(play, spread, combatant);
  }
}

export function endCloud<G extends Game>(play: Play<G>, cloud: Cloud): void {
  play.mention(`${kindOf(cloud)} at ${formatSquare(cloud.area.at)} clears`, whoSeesCentre(play, cloud));
  play.draft.drop("clouds", cloud.id);
  for (const combatant of play.combatants()) leaveClouds(play, combatant);
}

/**
 * Applies the clouds that a combatant stands in, oldest first.
 * `met` holds those already met during this move, so that each is explained once and not on every step.
 */
export function standInClouds(play: Play, combatant: Combatant, met = new Set<string>()): void {
  leaveClouds(play, combatant);
  if (isSheltered(play.state, combatant)) return;
  for (const cloud of play.clouds()) {
    if (met.has(cloud.id) || !touches(cloud.squares, play.current(combatant))) continue;
    met.add(cloud.id);
    affect(play, cloud, combatant);
  }
}

export function whoSeesCentre(play: Play, cloud: Cloud): Visibility {
  return both(whoKnowsOf(play.state, cloud), whoSeesSquare(play.state, cloud.scene, cloud.area.at));
}

/** Uses up a source's allowance on a combatant for this round. False if it was used already. */
export function useAllowance<G extends Game>(play: Play<G>, combatant: { id: string }, source: string): boolean {
  const { thisRound } = play.current(combatant);
  if (thisRound.includes(source)) return false;
  play.update(combatant, { thisRound: [...thisRound, source] });
  return true;
}

export function returnAllowances(play: Play, combatants: readonly Combatant[]): void {
  for (const combatant of combatants) if (combatant.thisRound.length > 0) play.update(combatant, { thisRound: [] });
}

function actsOn({ state }: Play, { profile, effect, source }: Cloud, creature: Combatant): boolean {
  if (!effect) return profile !== "";
  const maker = source === null ? undefined : state.combatants.get(source);
  return Boolean(effect.do?.length) && (!maker || isCaughtBy(effect, maker, creature));
}

function affect<G extends Game>(play: Play<G>, cloud: Cloud, combatant: Combatant<G>): void {
  if (!actsOn(play, cloud, combatant) || play.current(combatant).status === "dead") return;
  const passage = play.passage(combatant, { title: titleOf(play, cloud), source: cloud.source, secret: cloud.secret });
  if (!useAllowance(play, combatant, cloud.id)) {
    const when = play.inFight ? `in round ${play.clock.round}` : "since it last moved";
    passage.note(`Already affected by this cloud ${when}`);
    return;
  }
  if (!play.countHit()) return;
  if (cloud.effect) {
    play.setup.registry.linger(passage, cloud);
    return;
  }
  const profile = play.ruleset.parseProfile(cloud.profile, play.settings);
  if (isRefusal(profile)) passage.note(`No effect, since its profile no longer reads: ${profile.error.message}`);
  else play.ruleset.enterCloud?.(passage, profile, cloud);
}

function leaveClouds<G extends Game>(play: Play<G>, { id }: Combatant<G>): void {
  const combatant = play.current({ id });
  if (!combatant.conditions.some(({ cloud }) => cloud !== undefined)) return;
  const isOutside = (cloud: string): boolean =>
    !play.clouds().some((each) => each.id === cloud && touches(each.squares, combatant));
  endConditions(play.passage(combatant, "Out of the cloud"), ({ cloud }) => cloud !== undefined && isOutside(cloud));
}

function kindOf({ smoke, effect }: Cloud): string {
  return effect?.name ?? (smoke ? "Smoke" : "A cloud");
}

function titleOf(play: Play, cloud: Cloud): Words {
  return say`${cloud.effect?.name ?? "Cloud"}${guarded(whoSeesCentre(play, cloud), ` at ${formatSquare(cloud.area.at)}`)}`;
}
