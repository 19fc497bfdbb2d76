import { checkPause } from "../engine/attempt.ts";
import { rule } from "../engine/command-rule.ts";
import { authorise, carryOut, fieldOf, type ParsedCommand, readCommand } from "../engine/dispatch.ts";
import { Play } from "../engine/play.ts";
import { limits } from "../limits.ts";
import { checkFree } from "../mechanics/occupancy.ts";
import type { Member } from "../protocol/calls.ts";
import { commandSchemas } from "../protocol/commands.ts";
import { isRefusal, type Refusal, refuse } from "../refusal.ts";
import type { Request } from "../state/waiting.ts";
import { describeArrival, describeRequest } from "./request-wording.ts";

/** With the GM's leave a command is forced. It is still the player's, with the player's knowledge and combatants. */
function withLeave({ command, rule }: ParsedCommand): ParsedCommand {
  return { command: { ...command, force: true }, rule };
}

type Reasons = Pick<Request, "reason" | "gmReason">;

/** Every objection that allowing the command would waive, or the refusal that would still stand. */
function objectionsTo(play: Play, sender: Member, parsed: ParsedCommand): Reasons | Refusal {
  const rehearsal = new Play(play.setup, play.state, sender, parsed.command.rolls);
  const hopeless = carryOut(rehearsal, sender, withLeave(parsed)) ?? rehearsal.fault;
  if (hopeless) return hopeless;
  const waived = (isKnown: boolean): string[] =>
    rehearsal.report.waived.filter(({ visibility }) => play.senderSees(visibility) === isKnown).map(({ text }) => text);
  const overreach = authorise(play, sender, parsed) && "It uses options that only the GM may.";
  const known = [checkPause(play, sender)?.error.message, overreach, ...waived(true)];
  return { reason: known.filter(Boolean).join(" "), gmReason: waived(false).join(" ") };
}

const ask = rule(commandSchemas.ask, {
  who: "players",
  outOfGame: true,
  run(play, { command, note }) {
    const { sender } = play.intent;
    if (sender.role !== "player") return refuse("invalid", 'The GM needs no leave; send the command with "force".');
    const pending = [...play.state.requests.values()].filter(({ seat }) => seat === sender.seat);
    if (pending.length >= limits.requests) {
      return refuse("too-large", `A seat may have at most ${limits.requests} requests waiting.`);
    }
    const parsed = readCommand(play.setup.registry, command);
    if (isRefusal(parsed)) return parsed;
    const { scene, rolls } = parsed.command;
    const isArrival = parsed.command.type === "add";
    const isDeed = parsed.rule.who !== "gm" && typeof fieldOf(parsed.command, "actor") === "string";
    if (!(isDeed || isArrival) || scene !== undefined) {
      return refuse("forbidden", "You can only ask for something that one of your combatants does.");
    }
    // An arrival is given leave for its square alone: a chosen id would tell which are taken by hidden combatants.
    const overreach = isArrival && authorise(play, sender, parsed);
    if (overreach) return overreach;
    if (rolls && !play.settings.playerRolls) return refuse("forbidden", "Only the GM can enter dice at this table.");
    const reasons = objectionsTo(play, sender, parsed);
    if (isRefusal(reasons)) return reasons;

    const text = isArrival ? describeArrival(parsed, note) : describeRequest(play, parsed, note);
    const request = { id: play.newId(), seat: sender.seat, command, text, ...reasons };
    play.draft.put("requests", request);
    play.announce(`${sender.name} asks the GM. ${text}`, [sender.seat]);
  },
});

function takeRequest(play: Play, id: string): Request | Refusal {
  const request = play.state.requests.get(id);
  if (!request || !play.senderSees([request.seat]))
    return refuse("not-found", "That request has already been answered.");
  play.draft.drop("requests", id);
  return request;
}

const allow = rule(commandSchemas.allow, {
  who: "gm",
  run(play, command) {
    const request = takeRequest(play, command.request);
    if (isRefusal(request)) return request;
    const { at } = command;
    const parsed = readCommand(play.setup.registry, at ? { ...request.command, at } : request.command);
    if (at && request.command.type !== "add")
      return refuse("invalid", '"at" is only for a request to add a combatant.');
    if (isRefusal(parsed)) return parsed;
    // The player's own command would pass over a creature that the player cannot see.
    const blocked = at && checkFree(play, { at, size: Number(fieldOf(parsed.command, "size") ?? 1) }, []);
    if (blocked) return blocked;
    const { seat } = request;
    play.enter({ ...parsed.command.rolls, ...command.rolls });
    return carryOut(play, { role: "player", seat, name: play.setup.seats.get(seat) ?? "" }, withLeave(parsed));
  },
});

/** The GM turns a request down, or its player takes it back. */
const deny = rule(commandSchemas.deny, {
  who: "players",
  outOfGame: true,
  run(play, command) {
    const request = takeRequest(play, command.request);
    if (isRefusal(request)) return request;
    play.announce(`${play.intent.sender.role === "gm" ? "Not allowed" : "Withdrawn"}. ${request.text}`, [request.seat]);
  },
});

export const requestRules = [ask, allow, deny];
