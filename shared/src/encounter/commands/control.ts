import { commandSchemas } from "../../protocol/commands.ts";
import { isRefusal, type Refusal, refuse } from "../../refusal.ts";
import { rule } from "../command-rule.ts";
import type { Play } from "../play.ts";
import type { Combatant } from "../records.ts";

export function checkSeat(play: Play, seat: string | null): Refusal | undefined {
  return seat === null || play.setup.seats.has(seat) ? undefined : refuse("not-found", "There is no such seat.");
}

function handOver(play: Play, target: Combatant, controller: string | null): void {
  play.update(target, { controller });
  const player = controller === null ? "The GM" : play.setup.seats.get(controller);
  play.announce(`${player} plays ${target.name}`, play.whoSees(target));
}

const assign = rule(commandSchemas.assign, {
  who: "gm",
  aside: true,
  run(play, { target: id, controller }) {
    const target = play.find(id);
    if (isRefusal(target)) return target;
    const refusal = checkSeat(play, controller);
    if (refusal) return refusal;
    handOver(play, target, controller);
  },
});

const claim = rule(commandSchemas.claim, {
  who: "players",
  aside: true,
  run(play, command) {
    const { sender } = play.intent;
    if (sender.role !== "player") return refuse("invalid", 'The GM has no seat; use "assign".');
    const target = play.find(command.target);
    if (isRefusal(target)) return target;
    if (!target.playable) return refuse("forbidden", `${target.name} is not a free character.`);
    if (target.controller !== null) return refuse("conflict", `${target.name} is already taken.`);
    handOver(play, target, sender.seat);
  },
});

export const controlRules = [assign, claim];
