import { type Area, layShape, reachOf as reachOfArea, type Shape } from "../../board/shapes.ts";
import { squaresOf } from "../../board/square.ts";
import type { Passage } from "../../engine/passage.ts";
import type { Play } from "../../engine/play.ts";
import type { Reach, Strike } from "../../engine/ruleset.ts";
import { formCloud } from "../../mechanics/clouds.ts";
import { caughtIn } from "../../mechanics/occupancy.ts";
import { capitalised } from "../../wording.ts";
import { profileWielded } from "./attack-roll.ts";
import type { D20Game, D20Rules } from "./game.ts";
import { landHit } from "./hit.ts";
import { formatProfile, hasTag, type Part, type Profile } from "./profile.ts";

function partsThroughWalls<G extends D20Game>(rules: D20Rules<G>, profile: Profile): Part[] {
  return profile.parts.filter((part) => rules.passesWalls?.(part, profile));
}

function shapeOf<G extends D20Game>(rules: D20Rules<G>, profile: Profile, settings: G["settings"]): Shape | undefined {
  if (!profile.shape) return undefined;
  const shape = { ...profile.shape };
  if (shape.kind === "cone") shape.degrees = settings.coneDegrees;
  if (partsThroughWalls(rules, profile).length > 0) shape.throughWalls = true;
  return shape;
}

export function reachOf<G extends D20Game>(rules: D20Rules<G>, profile: Profile, settings: G["settings"]): Reach {
  const { parts, lingers } = profile;
  const shape = shapeOf(rules, profile, settings);
  return {
    rings: shape ? [{ label: lingers ? "Cloud" : capitalised(shape.kind), shape }] : [],
    lands: shape !== undefined,
    throughWalls: parts.length > 0 && partsThroughWalls(rules, profile).length === parts.length,
    secret: rules.isSecret?.(profile) ?? false,
  };
}

export function strike<G extends D20Game>(rules: D20Rules<G>, play: Play<G>, blow: Strike<G>): void {
  const { attack, result, target, from, at, cause, isArea } = blow;
  if (result === "miss") return;
  const wielded = attack ? profileWielded(attack) : blow.profile;
  const profile = isArea ? { ...wielded, isArea } : wielded;
  const shape = shapeOf(rules, profile, play.settings);
  if (!shape) {
    const critical = result === "critical" ? attack?.weapon : undefined;
    if (target && play.countHit()) landHit(rules, play.passage(target, cause), profile, { critical });
    return;
  }

  const area = layShape(shape, from, at);
  play.showBlast(area, cause);
  if (profile.lingers) {
    const text = profile.parts.length > 0 ? formatProfile(profile) : "";
    formCloud(play, { area, rounds: profile.lingers, smoke: hasTag(profile, "smoke"), profile: text }, cause);
    return;
  }
  // A large attacker's other squares can lie in its own cone.
  const spared = shape.kind === "burst" ? undefined : attack?.attacker.id;
  for (const { combatant } of caughtIn(play, area)) {
    if (combatant.id !== spared && play.countHit()) catchInArea(rules, play.passage(combatant, cause), profile, area);
  }
}

/** A creature that the area reaches only through a wall takes just the parts that pass walls. */
export function catchInArea<G extends D20Game>(
  rules: D20Rules<G>,
  passage: Passage<G>,
  profile: Profile,
  area: Area,
  cloud?: string,
): void {
  const isWalledOff =
    area.throughWalls &&
    !squaresOf(passage.subject).some(reachOfArea(passage.play.terrain, { ...area, throughWalls: false }));
  const parts = isWalledOff ? partsThroughWalls(rules, profile) : profile.parts;
  if (parts.length < profile.parts.length) passage.note(`A wall stops all but the ${parts[0]?.type}`);
  landHit(rules, passage, isWalledOff ? { ...profile, parts } : profile, { cloud });
}
