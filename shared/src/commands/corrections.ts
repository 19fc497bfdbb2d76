import { footprintAt } from "../board/square.ts";
import { rule } from "../engine/command-rule.ts";
import type { Passage } from "../engine/passage.ts";
import type { Play } from "../engine/play.ts";
import type { Status } from "../ledger/steps.ts";
import { endCloud, spreadCloud, whoSeesCentre } from "../mechanics/clouds.ts";
import { checkPool } from "../mechanics/healing.ts";
import { checkOnBoard } from "../mechanics/occupancy.ts";
import { changeResources } from "../mechanics/resources.ts";
import { commandSchemas } from "../protocol/commands.ts";
import { isSameJson } from "../protocol/plain-json.ts";
import { recordOf } from "../protocol/view.ts";
import { isRefusal, type Refusal, refuse } from "../refusal.ts";
import type { Cloud, Combatant, Game, Level } from "../state/records.ts";
import { gmOnly, whoReadsSheet, whoSeesPools } from "../visibility/audience.ts";
import { nearestHint } from "../wording.ts";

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
  run(play, { target: id, pools = {}, resources = {}, status, keepSecrets }) {
    const isHealth = status !== undefined || Object.keys(pools).length > 0;
    if (!isHealth && Object.keys(resources).length === 0)
      return refuse("invalid", 'Give "pools", "resources" or a "status".');
    const target = play.find(id);
    if (isRefusal(target)) return target;
    const refusal = Object.keys(pools)
      .map((pool) => checkPool(target.pools, pool))
      .find(isRefusal);
    if (refusal) return refusal;
    const owned = target.resources.map(({ id }) => id);
    const unknown = Object.keys(resources).find((id) => !owned.includes(id));
    if (unknown !== undefined)
      return refuse("invalid", `${target.name} has no resource "${unknown}"${nearestHint(unknown, owned)}.`);
    const { correct = correctPools, correctInSecret } = play.ruleset;
    const passage = play.passage(target, "Correction");
    changeResources(passage, ({ id, max, spent }) => (recordOf(resources, id) ?? max - spent) - (max - spent));
    if (!isHealth) {
      play.announce(`The GM corrects ${target.name}`, whoReadsSheet(play.state, target));
      return undefined;
    }
    const isSecret = keepSecrets && correctInSecret && Object.values(target.pools).some(({ apparent }) => apparent);
    if (isSecret) correctInSecret(passage, pools);
    correct(passage, isSecret ? {} : pools, status);
    // To hear of a correction that seems to change nothing is to learn that there is a secret.
    const seemsIdle = isSecret && isSameJson(seemingOf(target), seemingOf(passage.subject));
    const visibility = status ? play.whoSees(target) : seemsIdle ? gmOnly : whoSeesPools(play.state, target);
    play.announce(`The GM corrects ${target.name}`, visibility, { focus: target.id });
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

export const correctionRules = [set, editCloud, removeCloud];
