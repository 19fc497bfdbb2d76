import { rule } from "../engine/command-rule.ts";
import type { Play } from "../engine/play.ts";
import { commandSchemas } from "../protocol/commands.ts";
import { isHelper } from "../protocol/helper-seats.ts";
import { isRefusal, type Refusal, refuse } from "../refusal.ts";
import type { Combatant } from "../state/records.ts";
import { oldestFirst } from "../state/state.ts";
import { either, gmOnly, type Visibility } from "../visibility/audience.ts";
import { isFree } from "../visibility/free-characters.ts";

const noSeatOfTheGm = refuse("invalid", 'The GM has no seat; use "assign".');

export function checkSeat(play: Play, seat: string | null): Refusal | undefined {
  return seat === null || play.setup.seats.has(seat) ? undefined : refuse("not-found", "There is no such seat.");
}

export function senderName({ intent: { sender } }: Play): string {
  return sender.role === "player" ? sender.name : "The GM";
}

function whoKnowsName(play: Play, combatant: Combatant): Visibility {
  return isFree(play.state, play.current(combatant)) ? "everyone" : play.whoSees(combatant);
}

/** Changes who plays a combatant, and tells those who knew of it before or know of it now. */
function handOver(play: Play, target: Combatant, fields: Partial<Combatant>, words: string): void {
  const knew = whoKnowsName(play, target);
  play.update(target, fields);
  play.announce(words, either(knew, whoKnowsName(play, target)));
}

const assign = rule(commandSchemas.assign, {
  who: "gm",
  outOfGame: true,
  run(play, { target: id, controller }) {
    const target = play.find(id);
    if (isRefusal(target)) return target;
    const refusal = checkSeat(play, controller);
    if (refusal) return refusal;
    const player = controller === null ? "The GM" : play.setup.seats.get(controller);
    handOver(play, target, { controller }, `${player} plays ${target.name}`);
  },
});

const claim = rule(commandSchemas.claim, {
  who: "players",
  outOfGame: true,
  run(play, command) {
    const { sender } = play.intent;
    if (sender.role !== "player") return noSeatOfTheGm;
    if (isHelper(sender.seat)) return refuse("forbidden", "A helper plays only what the GM hands over.");
    const named = play.state.combatants.get(command.target);
    const target = named && isFree(play.state, named) ? named : play.find(command.target);
    if (isRefusal(target)) return target;
    if (!target.playable) return refuse("forbidden", `${target.name} is not a free character.`);
    if (target.controller !== null) return refuse("conflict", `${target.name} is already taken.`);
    const refusal = command.instead === undefined ? checkShare(play, sender.seat) : giveBack(play, command.instead);
    if (refusal) return refusal;
    handOver(play, target, { controller: sender.seat }, `${sender.name} plays ${target.name}`);
  },
});

/** A seat takes a further character only if that leaves one for each seat that has taken none. */
function checkShare(play: Play, seat: string): Refusal | undefined {
  const combatants = [...play.state.combatants.values()];
  if (!combatants.some(({ controller, playable }) => playable && controller === seat)) return undefined;
  // Only those in the sender's view count, or the answer would tell of the others.
  const served = new Set(
    combatants.filter((each) => play.senderSees(play.whoSees(each))).map((each) => each.controller),
  );
  const waiting = [...play.setup.seats.keys()].filter(
    (other) => other !== seat && !isHelper(other) && !served.has(other),
  );
  if (combatants.filter((each) => isFree(play.state, each)).length > waiting.length) return undefined;
  return refuse("conflict", "That would leave another player with no character. Give yours back first, or ask the GM.");
}

function giveBack(play: Play, id: string): Refusal | undefined {
  const { sender } = play.intent;
  if (sender.role !== "player") return noSeatOfTheGm;
  const target = play.findActor(id);
  if (isRefusal(target)) return target;
  if (!target.playable) return refuse("forbidden", `Only the GM can take ${target.name} back.`);
  handOver(play, target, { controller: null }, `${sender.name} gives back ${target.name}`);
}

const release = rule(commandSchemas.release, {
  who: "players",
  outOfGame: true,
  run: (play, { target }) => giveBack(play, target),
});

/** The seat may be gone already. Its characters stop being free, so that no newcomer takes them. */
const unseat = rule(commandSchemas.unseat, {
  who: "gm",
  outOfGame: true,
  run(play, { seat }) {
    const held = oldestFirst(play.state.combatants.values()).filter(({ controller }) => controller === seat);
    for (const each of held) handOver(play, each, { controller: null, playable: false }, `The GM plays ${each.name}`);
    for (const request of [...play.state.requests.values()].filter((each) => each.seat === seat)) {
      play.draft.drop("requests", request.id);
      play.announce(`Not allowed. ${request.text}`, [seat]);
    }
    if (play.report.clauses.length === 0) play.announce("That seat played nobody", gmOnly);
    return undefined;
  },
});

export const controlRules = [assign, claim, release, unseat];
