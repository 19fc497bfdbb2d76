import { hasLineOfEffect } from "../../board/sight.ts";
import { distance, footprintAt, nearestSquare, type Square } from "../../board/square.ts";
import { rule } from "../../engine/command-rule.ts";
import type { Play } from "../../engine/play.ts";
import { spend } from "../../mechanics/actions.ts";
import { aimAt, fallShort } from "../../mechanics/aim.ts";
import { findWeapon } from "../../mechanics/attack.ts";
import { endCloud, whoSeesCentre } from "../../mechanics/clouds.ts";
import { cure } from "../../mechanics/conditions.ts";
import { knownTerrain } from "../../mechanics/known-terrain.ts";
import { checkSpends, pay } from "../../mechanics/resources.ts";
import { commandSchema } from "../../protocol/commands.ts";
import type { AreaView } from "../../protocol/view.ts";
import { foremost, isRefusal, type Refusal, refuse } from "../../refusal.ts";
import type { Combatant } from "../../state/records.ts";
import { idSchema } from "../../validation.ts";
import { areaView } from "../../visibility/area-view.ts";
import { either } from "../../visibility/audience.ts";
import { say } from "../../visibility/report.ts";
import { againstSchema, beginHelp, findHelpLine, findPatient, readType, targetSchema } from "../d20/patient.ts";
import type { Profile } from "../d20/profile.ts";
import { lexicon, oppositeOf } from "./damage-types.ts";
import type { SecretWars } from "./game.ts";

export const counterSchema = commandSchema("counter", {
  actor: idSchema,
  weapon: idSchema.meta({ title: "With", format: "weapon" }),
  target: targetSchema.optional(),
  against: againstSchema.optional(),
  area: idSchema.optional().meta({ title: "Or a cloud", format: "area" }),
}).meta({
  title: "Counter",
  description: "Ends persistent damage or a cloud with a weapon that deals the opposing energy.",
});

interface Means {
  actor: Combatant<SecretWars>;
  name: string;
  profile: Profile;
  range: number;
}

export const counter = rule(counterSchema, {
  who: "players",
  run(play: Play<SecretWars>, { target, against, area, ...command }) {
    const isAtCreature = target !== undefined && against !== undefined && area === undefined;
    const isAtCloud = target === undefined && area !== undefined;
    if (!isAtCreature && !isAtCloud)
      return refuse("invalid", "Counter either a cloud, or a target and the persistent damage on it.");
    const type = against === undefined ? undefined : readType(against, lexicon, play.settings);
    if (isRefusal(type)) return type;
    const actor = play.findActor(command.actor);
    if (isRefusal(actor)) return actor;
    const armed = findWeapon(play, actor, command.weapon);
    if (isRefusal(armed)) return armed;
    const { weapon, profile } = armed;
    const means = { actor, name: weapon.name, profile, range: play.ruleset.rangeOf(weapon, profile, play.settings) };
    const isAtPatient = target !== undefined && type !== undefined;
    const refusal = foremost(
      checkSpends(play, actor, [weapon.spends]),
      isAtPatient ? counterPersistent(play, means, target, type) : counterCloud(play, means, area ?? ""),
    );
    if (weapon.spends) pay(play.passage(actor, "Counter"), weapon.spends);
    return refusal;
  },
});

function checkOpposed({ name, profile }: Means, types: readonly string[]): Refusal | undefined {
  const wanted = [...new Set(types.flatMap((type) => oppositeOf(type) ?? []))];
  if (profile.parts.some(({ type }) => wanted.includes(type))) return undefined;
  if (wanted.length === 0) return refuse("invalid", `No energy opposes ${types.join(" or ") || "that"}.`);
  return refuse("invalid", `That takes ${wanted.join(" or ")}, which ${name} does not deal.`);
}

function counterPersistent(play: Play<SecretWars>, means: Means, id: string, type: string): Refusal | undefined {
  const { actor, range } = means;
  const actions = play.settings.counterActions;
  const patient = checkOpposed(means, [type]) ?? findPatient(play, id, type);
  if (isRefusal(patient)) return patient;
  const line = findHelpLine(play, actor, aimAt(patient.target), { range, line: "sight", actions });
  if (isRefusal(line)) return line;
  if (line.stop) return fallShort(play, actor, actions);

  const passage = beginHelp(play, actor, patient, { title: "Counter", actions });
  cure(passage, patient.condition, `${oppositeOf(type)} cancels it`);
}

function counterCloud(play: Play<SecretWars>, means: Means, id: string): Refusal | undefined {
  const { ruleset, state, settings } = play;
  const { actor, range } = means;
  const actions = settings.counterActions;
  const cloud = play.clouds().find((each) => each.id === id);
  const seen = cloud && areaView({ ruleset, state, sees: (visibility) => play.senderSees(visibility) }, cloud);
  if (!cloud || !seen) return refuse("not-found", "There is no such cloud.");
  const profile = ruleset.parseProfile(cloud.profile, settings);
  const aim = { target: undefined, ...footprintAt(nearestOf(play, actor, seen)) };
  const line =
    checkOpposed(means, isRefusal(profile) ? [] : profile.parts.map(({ type }) => type)) ??
    findHelpLine(play, actor, aim, { range, line: "effect", actions });
  if (isRefusal(line)) return line;
  if (line.stop) return fallShort(play, actor, actions);

  spend(play, actor, { actions });
  const visibility = either(play.whoSees(actor), whoSeesCentre(play, cloud));
  play.announce(say`${play.nameOf(actor, "Someone")} counters a cloud`, visibility, { actor });
  endCloud(play, cloud);
}

/** House ruling: reaching any square of a cloud is enough to counter it. */
function nearestOf(play: Play<SecretWars>, actor: Combatant<SecretWars>, { at, squares }: AreaView): Square {
  const terrain = knownTerrain(play);
  const byDistance = squares
    .flatMap(([y, left, right]) => Array.from({ length: right - left + 1 }, (_, step): Square => [left + step, y]))
    .map((to) => ({ from: nearestSquare(actor, to), to }))
    .sort((a, b) => distance(a.from, a.to, terrain.diagonals) - distance(b.from, b.to, terrain.diagonals));
  return (byDistance.find(({ from, to }) => hasLineOfEffect(terrain, from, to)) ?? byDistance[0])?.to ?? at;
}
