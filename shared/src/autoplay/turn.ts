import { escapesOf } from "../commands/abilities.ts";
import type { Play } from "../engine/play.ts";
import { limits } from "../limits.ts";
import { actionsLeft, allowanceOf, checkActions, checkCanAct, costOf, squaresLeft } from "../mechanics/actions.ts";
import { controllerOf } from "../mechanics/triggers.ts";
import type { CoreCommand } from "../protocol/commands.ts";
import type { Combatant } from "../state/records.ts";
import { whoseTurn } from "../state/state.ts";
import { choose } from "./choice.ts";
import { Effort } from "./effort.ts";
import { backOff, closeIn, leaveCloud, takeCover } from "./footwork.ts";
import { learningFrom } from "./lessons.ts";
import { perform } from "./perform.ts";
import { pictureFor } from "./picture.ts";
import { Situation } from "./situation.ts";

interface Plan {
  /** What is barred for the rest of the turn if it is refused, or if it may be done only `once`. */
  key: string;
  commands: CoreCommand[];
  once?: boolean;
}

/** How near a foe must be for a combatant to ready itself with something that it can run out of. */
const nearEnough = 12;

/** What the combatant means to do next, going only by what its side knows. */
export function nextPlan(
  real: Play,
  self: Combatant,
  barred: ReadonlySet<string>,
  effort = new Effort(),
): Plan | undefined {
  const situation = new Situation(pictureFor(real, self), self.id, effort);
  const { play, actor, allowance, foes } = situation;
  const { tactics } = actor;
  const footwork = (key: string, find: () => CoreCommand | undefined, once = true): Plan | undefined => {
    const command = barred.has(key) ? undefined : find();
    if (command?.type === "door") return { key: `door ${command.wall}`, commands: [command] };
    return command && { key, commands: [command], once };
  };
  const away = foes[0] ? situation.gapFrom(actor.at, foes[0]) : Infinity;
  const isFleeing = tactics === "flee" && situation.vigourOf(actor) <= 1 / 2;
  const keepsAway = tactics === "distance";
  const mayAdvance = tactics !== "hold" && !isFleeing && !barred.has("back off");

  const opening =
    (isFleeing && footwork("flee", () => backOff(situation, situation.squares, true))) ||
    (keepsAway && away <= 2 && footwork("back off", () => backOff(situation, allowance.speed, false))) ||
    (tactics === "charge" && footwork("charge", () => closeIn(situation, barred, true), false));
  if (opening) return opening;

  const choice = choose(situation, barred, mayAdvance);
  const once = choice?.deed.actions === 0 && !choice.deed.isFollowUp;
  const deed = choice && { key: choice.deed.key, commands: choice.commands, once };
  const escapes = escapesOf(play, actor).filter(
    ({ actions }) => !checkActions(play, actor, costOf(play, actor, actions)),
  );
  const escapeFrom = (way: (typeof escapes)[number] | undefined): Plan | undefined =>
    way &&
    footwork(`escape ${way.instance.id}`, () => ({ type: "escape", actor: actor.id, condition: way.instance.id }));
  if (choice && !choice.isPreparation) {
    // It stands up first, if that is sure to work and leaves enough for the deed.
    const spare = choice.deed.isFollowUp ? -1 : situation.actions - choice.deed.actions;
    return escapeFrom(escapes.find(({ save, actions }) => !save && costOf(play, actor, actions) <= spare)) ?? deed;
  }
  return (
    escapeFrom(escapes.find(({ instance }) => !barred.has(`escape ${instance.id}`))) ||
    footwork("leave cloud", () => leaveCloud(situation)) ||
    (mayAdvance && situation.squares > 0 && footwork("close in", () => closeIn(situation, barred, false), false)) ||
    (away <= (choice?.deed.isLimited ? nearEnough : Infinity) && foes.length > 0 && deed) ||
    (mayAdvance && tactics !== "charge" && !keepsAway && footwork("take cover", () => takeCover(situation))) ||
    (keepsAway ? footwork("back off", () => backOff(situation, situation.squares, false)) : undefined)
  );
}

function isSpent(play: Play, actor: Combatant): boolean {
  const allowance = allowanceOf(play, actor);
  if (actionsLeft(allowance, actor.spent) > 0 || squaresLeft(allowance, actor.spent) > 0) return false;
  const gear = [...actor.weapons, ...actor.items, ...actor.abilities.filter(({ when }) => !when)];
  return allowance.attackCost !== 0 && !gear.some(({ actions }) => actions === 0);
}

/** Plays what is left of a combatant's turn, short of ending it. Gives the commands that it carried out. */
export function playTurn(play: Play, id: string): CoreCommand[] {
  const done: CoreCommand[] = [];
  const [effort, workBefore] = [new Effort(), play.workBudget.spent];
  const barred = new Set<string>();
  const isOver = (): boolean =>
    whoseTurn(play.clock) !== id ||
    play.prompting.open !== undefined ||
    play.workBudget.spent - workBefore > limits.workBudget / 4 ||
    checkCanAct(play, play.current({ id })) !== undefined;
  for (let plans = 0; plans < limits.autoplaySteps && !isOver(); plans++) {
    const actor = play.current({ id });
    if (isSpent(play, actor)) break;
    const plan = nextPlan(play, actor, barred, effort);
    if (!plan) break;
    const isDone = plan.commands.every((command) => {
      if (isOver()) return false;
      const { at } = play.current(actor);
      // Whoever sent the autoplay, each step is its own player's, and so stops at a lock or an unseen wall.
      const step = () => perform(play, controllerOf(actor), command);
      const isAimed = command.type === "attack" || command.type === "use";
      if (isAimed ? learningFrom(play, actor, plan.key, step) : step()) return false;
      done.push(command);
      play.lookout.look();
      return command.type !== "move" || play.current(actor).at !== at;
    });
    if (!isDone || plan.once) barred.add(plan.key);
  }
  // Little enough that no one turn is refused for it, and enough to bound a batch of them.
  play.workBudget.spend("wallTested", effort.spent / 8);
  return done;
}
