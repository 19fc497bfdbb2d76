import { isInReach } from "../board/doors.ts";
import { type Region, union } from "../board/region.ts";
import { gap } from "../board/square.ts";
import { escapesOf } from "../commands/abilities.ts";
import { registryOf } from "../commands/registry.ts";
import { attempt, checkPause } from "../engine/attempt.ts";
import { Play } from "../engine/play.ts";
import { checkPrompt } from "../engine/suspension.ts";
import { limits } from "../limits.ts";
import { actionsLeft, allowanceOf, checkCanAct, checkCanMove, squaresLeft } from "../mechanics/actions.ts";
import { aimAt } from "../mechanics/aim.ts";
import { checkFree } from "../mechanics/occupancy.ts";
import { type Knowledge, predictState } from "../preview/predicted-table.ts";
import { stage } from "../preview/rehearsal.ts";
import type { Options } from "../protocol/autoplay.ts";
import type { CoreCommand } from "../protocol/commands.ts";
import { isRefusal, type Refusal } from "../refusal.ts";
import type { Combatant } from "../state/records.ts";
import { required } from "../state/state.ts";
import { type Deed, squaresToAimAt } from "./deeds.ts";
import { formatOption } from "./option-wording.ts";
import { Situation } from "./situation.ts";

const aimsForEachArea = 3;
const workOfTry = 2_000;

/** What a combatant could do now, as far as the viewer can know. Past the limits, the nearest targets are listed. */
export function optionsOf(knowledge: Knowledge, id: string): Options | Refusal {
  const { member } = knowledge;
  const play = stage(predictState(knowledge), knowledge, { type: "endTurn", actor: id });
  const actor = play.findActor(id);
  if (isRefusal(actor)) return actor;
  const canAct = !(checkPrompt(play) ?? checkPause(play, member) ?? checkCanAct(play, actor));

  const setup = { ...play.setup, registry: registryOf(knowledge.ruleset) };
  const accepted: CoreCommand[] = [];
  let work = 0;
  const offer = (command: CoreCommand): void => {
    const trial = new Play(setup, play.state, member);
    if (!attempt(trial, member, { command, rule: required(setup.registry, command.type) })) accepted.push(command);
    // A player's command is charged for the fog, whether or not there is any.
    work += workOfTry + Math.max(0, trial.workBudget.spent - (member.role === "gm" ? 0 : limits.foggedWallSquares));
  };
  for (const command of canAct ? candidatesOf(new Situation(play, id)) : []) {
    if (accepted.length >= limits.options - 1 || work > limits.workBudget) break;
    offer(command);
  }
  offer({ type: "endTurn", actor: id });
  return {
    actions: canAct ? actionsLeft(allowanceOf(play, actor), actor.spent) : 0,
    reachable: canAct ? reachableBy(new Situation(play, id)) : [],
    commands: accepted.map((command) => ({ command, text: formatOption(play, actor, command) })),
  };
}

function* candidatesOf(situation: Situation): Generator<CoreCommand> {
  const { play, actor, deeds } = situation;
  for (const wall of play.state.walls.values())
    if (wall.door && wall.scene === actor.scene && isInReach([wall], actor))
      yield { type: "door", actor: actor.id, wall: wall.id, open: !wall.open };
  for (const condition of new Set(escapesOf(play, actor).map(({ instance }) => instance.id)))
    yield { type: "escape", actor: actor.id, condition };
  const ready = deeds.filter((deed) => deed.isReady());
  for (const deed of ready) {
    if (deed.aim === "self" || deed.aim === "around") yield deed.commandFor(aimAt(actor));
    else if (deed.aim !== "combatant") yield* areaAims(situation, deed);
  }
  const living = play.combatants().filter(({ status }) => status !== "dead");
  const order = (other: Combatant): number => (situation.isFoe(other) ? 0 : 1_000) + gap(actor, other, "equal");
  for (const target of living.sort((a, b) => order(a) - order(b))) {
    for (const deed of ready) {
      if (deed.aim !== "combatant" || (target.id === actor.id && !deed.ability && !deed.item)) continue;
      const isInRange = situation.gapFrom(actor.at, target) <= deed.range;
      const command = deed.commandFor(aimAt(target));
      if (isInRange) yield command;
      else if (command.type === "use" && deed.ability?.move) yield* afterWalking(situation, deed, command, target);
    }
  }
}

function afterWalking(situation: Situation, deed: Deed, command: CoreCommand & { type: "use" }, target: Combatant) {
  const place = situation.findPlace(
    (each) => situation.isFree(each) && situation.lineFrom(each.at, deed, aimAt(target)) !== undefined,
    deed.ability?.move,
  );
  return place ? [{ ...command, to: place.at }] : [];
}

/** The squares that catch the most of those whom it is meant for, and the fewest of the others. */
function areaAims(situation: Situation, deed: Deed): CoreCommand[] {
  const { actor, foes, friends } = situation;
  const isForFoes = deed.ability?.who !== "allies";
  const rated = squaresToAimAt(deed, isForFoes ? foes : friends, isForFoes ? friends : []).flatMap((aim) => {
    const line = situation.lineFrom(actor.at, deed, aim);
    if (!line) return [];
    const caught = deed.caught(actor, aim, line);
    return { aim, rating: caught.reduce((sum, each) => sum + (situation.isFoe(each) === isForFoes ? 1 : -1.5), 0) };
  });
  const best = rated.sort((a, b) => b.rating - a.rating).slice(0, aimsForEachArea);
  return best.map(({ aim }) => deed.commandFor(aim));
}

/** Outside a fight nothing limits a move, and the region is what one turn would reach. */
function reachableBy({ play, actor, allowance, ground }: Situation): Region {
  if (checkCanMove(play, actor)) return [];
  const squares = Math.min(squaresLeft(allowance, actor.spent), limits.pathSquares);
  const places = ground.walksFrom(actor, actor.spent.diagonals).within(squares, limits.autoplaySearch);
  const free = places.filter(({ at, previous }) => previous && !checkFree(play, { ...actor, at }, [actor.id]));
  return union(free.map(({ at: [x, y] }): Region => [[y, x, x]]));
}
