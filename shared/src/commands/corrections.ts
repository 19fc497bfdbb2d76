import { footprintAt } from "../board/square.ts";
import { rule } from "../engine/command-rule.ts";
import { knownConditions } from "../engine/known-conditions.ts";
import type { Passage } from "../engine/passage.ts";
import type { Play } from "../engine/play.ts";
import type { ConditionInfo } from "../engine/ruleset.ts";
import type { Status } from "../ledger/steps.ts";
import { endCloud, spreadCloud, whoSeesCentre } from "../mechanics/clouds.ts";
import { cure, inflict } from "../mechanics/conditions.ts";
import { checkPool } from "../mechanics/loadout.ts";
import { checkOnBoard } from "../mechanics/occupancy.ts";
import { commandSchemas } from "../protocol/commands.ts";
import { isSameJson } from "../protocol/plain-json.ts";
import { foremost, isRefusal, type Refusal, refuse } from "../refusal.ts";
import type { Cloud, Combatant, Game, Level } from "../state/records.ts";
import { both, gmOnly, whoKnowsOf, whoSeesPools } from "../visibility/audience.ts";
import { nearestHint, slug } from "../wording.ts";

/** The GM's correction for a game whose pools run from 0 to their max. */
export function correctPools<G extends Game>(
  passage: Passage<G>,
  pools: Readonly<Record<string, number>>,
  status: Status | undefined,
): void {
  for (const [id, value] of Object.entries(pools))
    passage.changePool(id, value - (passage.subject.pools[id]?.value ?? 0));
  if (Object.keys(pools).length > 0) passage.play.ruleset.settle(passage);
  if (status) passage.setStatus(status);
}

function seemingOf({ pools }: Combatant): Level[] {
  return Object.values(pools).map((pool) => pool.apparent ?? pool);
}

const set = rule(commandSchemas.set, {
  who: "gm",
  run(play, { target: id, pools = {}, status, keepSecrets }) {
    if (!status && Object.keys(pools).length === 0) return refuse("invalid", 'Give "pools", a "status", or both.');
    const target = play.find(id);
    if (isRefusal(target)) return target;
    const refusal = Object.keys(pools)
      .map((pool) => checkPool(target.pools, pool))
      .find(isRefusal);
    if (refusal) return refusal;
    const { correct = correctPools, correctInSecret } = play.ruleset;
    const passage = play.passage(target, "Correction");
    const isSecret = keepSecrets && correctInSecret && Object.values(target.pools).some(({ apparent }) => apparent);
    if (isSecret) correctInSecret(passage, pools);
    correct(passage, isSecret ? {} : pools, status);
    // To hear of a correction that seems to change nothing is to learn that there is a secret.
    const seemsIdle = isSecret && isSameJson(seemingOf(target), seemingOf(passage.subject));
    const visibility = status ? play.whoSees(target) : seemsIdle ? gmOnly : whoSeesPools(play.state, target);
    play.announce(`The GM corrects ${target.name}`, visibility, { focus: target.id });
  },
});

function findCondition({ ruleset, settings }: Play, name: string): ConditionInfo | Refusal {
  const known = knownConditions(ruleset, settings);
  const info = known.find(({ id, label }) => id === slug(name) || slug(label) === slug(name));
  if (info) return info;
  const ids = known.map(({ id }) => id);
  const nearest = nearestHint(slug(name), ids);
  return refuse("invalid", `There is no condition "${name}"${nearest}. Markers can be added in the settings.`);
}

const condition = rule(commandSchemas.condition, {
  who: "gm",
  run(play, { target: id = "", name, remove, rounds }) {
    const target = play.find(id);
    const info = findCondition(play, name);
    if (isRefusal(target)) return foremost(info, target);
    // A condition that has been taken out of the settings can still be removed.
    const wanted = isRefusal(info) ? slug(name) : info.id;
    const held = target.conditions.filter((each) => each.id === wanted || slug(each.label) === wanted);
    // A known instance goes before a secret one, or its staying would give the secret away.
    const oldest = held.find(({ secret }) => !secret) ?? held[0];
    if (remove && oldest) {
      const visibility = both(play.whoSees(target), whoKnowsOf(play.state, { source: null, secret: oldest.secret }));
      play.announce(`The GM treats ${target.name}`, visibility, { focus: target.id });
      const passage = play.passage(target, { title: "Correction", source: null, secret: oldest.secret });
      cure(passage, oldest);
      play.ruleset.treat?.(passage, oldest);
      return undefined;
    }
    if (isRefusal(info)) return info;
    if (remove) return refuse("not-found", `${target.name} does not have ${info.label}.`);
    const passage = play.passage(target, { title: "Correction", source: null, secret: info.secret ?? false });
    play.announce(`The GM marks ${target.name}`, passage.visibility, { focus: target.id });
    inflict(passage, info, { rounds });
  },
});

function findCloud(play: Play, id: string): Cloud | Refusal {
  const cloud = play.state.clouds.get(id);
  if (!cloud) return refuse("not-found", "There is no such cloud.");
  play.intent.scene = cloud.scene;
  return cloud;
}

const editCloud = rule(commandSchemas.editCloud, {
  who: "gm",
  run(play, command) {
    const cloud = findCloud(play, command.area);
    if (isRefusal(cloud)) return cloud;
    const { area, timer } = cloud;
    const { at = area.at, rounds = timer.rounds } = command;
    const refusal = checkOnBoard(play, footprintAt(at));
    if (refusal) return refusal;
    play.announce("The GM changes a cloud", whoSeesCentre(play, cloud));
    const { towards } = area;
    const moved = { ...area, at };
    if (towards) moved.towards = [towards[0] + at[0] - area.at[0], towards[1] + at[1] - area.at[1]];
    spreadCloud(play, { ...cloud, timer: { ...timer, rounds } }, moved);
  },
});

const removeCloud = rule(commandSchemas.removeCloud, {
  who: "gm",
  run(play, command) {
    const cloud = findCloud(play, command.area);
    if (isRefusal(cloud)) return cloud;
    play.announce("The GM steps in", whoSeesCentre(play, cloud));
    endCloud(play, cloud);
  },
});

export const correctionRules = [set, condition, editCloud, removeCloud];
