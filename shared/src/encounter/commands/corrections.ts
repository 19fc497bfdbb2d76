import { footprintAt } from "../../board/square.ts";
import type { Status } from "../../ledger/steps.ts";
import { commandSchemas } from "../../protocol/commands.ts";
import { isRefusal, type Refusal, refuse } from "../../refusal.ts";
import { nearestWord, slug } from "../../wording.ts";
import { both, whoKnowsOf, whoSeesPools } from "../audience.ts";
import { endCloud, spreadCloud, whoSeesCentre } from "../clouds.ts";
import { rule } from "../command-rule.ts";
import { endConditions, inflict, instancesOf, knownConditions } from "../conditions.ts";
import { checkOnBoard } from "../occupancy.ts";
import { checkPool } from "../outfit.ts";
import type { Passage } from "../passage.ts";
import type { Play } from "../play.ts";
import type { Cloud, Game } from "../records.ts";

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

const set = rule(commandSchemas.set, {
  who: "gm",
  run(play, { target: id, pools = {}, status }) {
    if (!status && Object.keys(pools).length === 0) return refuse("invalid", 'Give "pools", a "status", or both.');
    const target = play.find(id);
    if (isRefusal(target)) return target;
    const refusal = Object.keys(pools)
      .map((pool) => checkPool(target.pools, pool))
      .find(isRefusal);
    if (refusal) return refusal;
    const circle = status ? play.whoSees(target) : whoSeesPools(play.state, target);
    play.announce(`The GM corrects ${target.name}`, circle, { focus: target.id });
    (play.ruleset.correct ?? correctPools)(play.passage(target, "Correction"), pools, status);
  },
});

const condition = rule(commandSchemas.condition, {
  who: "gm",
  run(play, { target: id, name, remove, rounds }) {
    const target = play.find(id);
    if (isRefusal(target)) return target;
    const known = knownConditions(play.ruleset, play.settings);
    const info = known.find((each) => each.id === slug(name) || slug(each.label) === slug(name));
    const [oldest] = instancesOf(target, info?.id ?? slug(name));
    if (remove && oldest) {
      const circle = both(play.whoSees(target), whoKnowsOf(play.state, { source: null, secret: oldest.secret }));
      play.announce(`The GM treats ${target.name}`, circle, { focus: target.id });
      const passage = play.passage(target, { title: "Correction", source: null, secret: oldest.secret });
      endConditions(passage, ({ instance }) => instance === oldest.instance);
      return undefined;
    }
    if (!info) {
      const nearest =
        known.length > 0
          ? `; the nearest is "${nearestWord(
              slug(name),
              known.map((each) => each.id),
            )}"`
          : "";
      return refuse("invalid", `There is no condition "${name}"${nearest}. Markers can be added in the settings.`);
    }
    if (remove) return refuse("not-found", `${target.name} does not have ${info.label}.`);
    play.announce(`The GM marks ${target.name}`, play.whoSees(target), { focus: target.id });
    inflict(play.passage(target, "Correction"), info, { rounds });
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
