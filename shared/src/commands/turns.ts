import { rule } from "../engine/command-rule.ts";
import type { Play } from "../engine/play.ts";
import { checkActions, checkCanAct, spend, unlessForced } from "../mechanics/actions.ts";
import { endTurn, finishFight, leaveOrder, passTurn, startFight } from "../mechanics/turn-clock.ts";
import { addSlot, moveSlot, rollInitiative, slotOf } from "../mechanics/turn-order.ts";
import { commandSchemas } from "../protocol/commands.ts";
import { isRefusal, type Refusal, refuse } from "../refusal.ts";
import type { Slot } from "../state/records.ts";
import { tableOf, whoseTurn } from "../state/state.ts";
import { both } from "../visibility/audience.ts";
import { say } from "../visibility/report.ts";

function checkFight(play: Play): Refusal | undefined {
  return play.inFight ? undefined : refuse("conflict", "No fight is running.");
}

const start = rule(commandSchemas.start, {
  who: "gm",
  run(play, { order }) {
    const combatants = order ? play.findAll(order) : play.combatants();
    if (isRefusal(combatants)) return combatants;
    if (play.clock.round > 0) return refuse("conflict", "A fight is already running.");
    if (play.intent.scene !== tableOf(play.state).liveScene) return refuse("conflict", "Go to this scene first.");
    if (combatants.length === 0) return refuse("conflict", "Add a combatant first.");
    play.announce("The fight begins", "everyone");
    const slots = combatants.map((combatant, index): Slot => {
      const initiative = order || combatant.status === "dead" ? null : rollInitiative(play, combatant);
      return { id: index + 1, combatant: combatant.id, initiative, turn: "waiting" };
    });
    const rank = ({ initiative }: Slot): number => initiative ?? Number.MIN_SAFE_INTEGER;
    startFight(
      play,
      slots.sort((a, b) => rank(b) - rank(a)),
      order !== undefined,
    );
  },
});

const finish = rule(commandSchemas.finish, {
  who: "gm",
  run(play) {
    const refusal = checkFight(play);
    if (refusal) return refusal;
    play.announce("The fight is over", "everyone");
    finishFight(play);
  },
});

const end = rule(commandSchemas.endTurn, {
  who: "players",
  run(play, command) {
    const named = command.actor === undefined ? undefined : play.findActor(command.actor);
    if (isRefusal(named)) return named;
    if (!play.inFight) return refuse("not-your-turn", "No fight is running, so there is no turn to end.");
    const id = whoseTurn(play.clock);
    const current = id === null ? undefined : play.current({ id });
    if (named && named.id !== id) return refuse("not-your-turn", `It is not ${named.name}'s turn.`);
    if (play.intent.sender.role !== "gm" && !(current && play.senderControls(current))) {
      return refuse("not-your-turn", "It is not your turn.");
    }
    if (current) play.announce(`${current.name} is done`, play.whoSees(current));
    endTurn(play);
  },
});

const delay = rule(commandSchemas.delay, {
  who: "players",
  run(play, command) {
    const actor = play.findActor(command.actor);
    if (isRefusal(actor)) return actor;
    const other = play.find(command.after);
    if (isRefusal(other)) return other;
    const slot = slotOf(play.clock, actor);
    if (!play.inFight || slot?.id !== play.clock.current) {
      return refuse("not-your-turn", `It is not ${actor.name}'s turn.`);
    }
    const refusal = checkCanAct(play, actor);
    if (refusal) return refusal;
    const hasBegun = Object.values(actor.spent).some((amount) => amount > 0);
    const tooLate = hasBegun && unlessForced(play, refuse("no-actions", `${actor.name} has already begun to act.`));
    if (tooLate) return tooLate;
    const otherSlot = slotOf(play.clock, other);
    if (!otherSlot || otherSlot.turn === "taken")
      return refuse("conflict", `${other.name} has no turn left this round.`);
    play.announce(say`${actor.name} waits until after ${play.nameOf(other)}`, play.whoSees(actor));
    moveSlot(play, { ...slot, turn: "delayed" }, "after", otherSlot);
    passTurn(play);
  },
});

const reorder = rule(commandSchemas.reorder, {
  who: "gm",
  run(play, command) {
    if (command.before === command.target) return refuse("invalid", "A combatant cannot go ahead of itself.");
    const target = play.find(command.target);
    if (isRefusal(target)) return target;
    const other = command.before === null ? undefined : play.find(command.before);
    if (isRefusal(other)) return other;
    const refusal = checkFight(play);
    if (refusal) return refusal;
    const otherSlot = other && slotOf(play.clock, other);
    if (other && !otherSlot) return refuse("conflict", `${other.name} is not in the order.`);
    const had = slotOf(play.clock, target);
    if (had) moveSlot(play, { ...had, initiative: null }, "before", otherSlot);
    else addSlot(play, target, null, otherSlot);
    const visibility = both(play.whoSees(target), other ? play.whoSees(other) : "everyone");
    play.announce(`${target.name} now goes ${other ? `before ${other.name}` : "last"}`, visibility);
  },
});

const leave = rule(commandSchemas.leaveOrder, {
  who: "gm",
  run(play, command) {
    const target = play.find(command.target);
    if (isRefusal(target)) return target;
    if (!slotOf(play.clock, target)) return refuse("conflict", `${target.name} is not in the order.`);
    play.announce(`${target.name} leaves the order`, play.whoSees(target));
    leaveOrder(play, target);
  },
});

const act = rule(commandSchemas.act, {
  who: "players",
  run(play, { actor: id, text, actions }) {
    const actor = play.findActor(id);
    if (isRefusal(actor)) return actor;
    const refusal = checkCanAct(play, actor) ?? checkActions(play, actor, actions);
    if (refusal) return refusal;
    spend(play, actor, { actions });
    play.announce(`${actor.name} acts: ${text}`, play.whoSees(actor));
  },
});

export const turnRules = [start, finish, end, delay, reorder, leave, act];
