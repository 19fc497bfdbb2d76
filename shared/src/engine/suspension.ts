import type { Member } from "../protocol/calls.ts";
import type { CommandOf, Envelope } from "../protocol/commands.ts";
import { isRefusal, type Refusal, refuse } from "../refusal.ts";
import { promptOf } from "../state/state.ts";
import type { Prompt, Sender } from "../state/waiting.ts";
import { gm, gmOnly, spectator, viewerOf, whoControls, whoSees } from "../visibility/audience.ts";
import { guarded, type Words, wordsFor } from "../visibility/report.ts";
import { carryOut, readCommand } from "./dispatch.ts";
import { Play } from "./play.ts";

// A command that has to ask is stored in a prompt and changes nothing else. Each response runs it again from the start.

/** What the table is to store of a command: a play, and whose deed it is. */
export interface Deed {
  play: Play;
  sender: Member;
}

export function checkPrompt(play: Play): Refusal | undefined {
  const prompt = promptOf(play.state);
  if (!prompt) return undefined;
  const actor = play.state.combatants.get(prompt.actor);
  const whom = actor && play.senderSees(whoSees(play.state, actor)) ? `${actor.name} to react` : "the GM";
  return refuse("conflict", `The table is waiting for ${whom}.`);
}

/** The play itself if it ran to its end, and otherwise one that only asks its open question. */
export function suspendIfAsking(played: Play, sender: Member, command: Envelope): Play {
  const { open } = played.prompting;
  if (!open) return played;
  const { before } = played.draft;
  const requests = [...before.requests.values()].filter(({ id }) => !played.state.requests.has(id));
  const play = new Play(played.setup, before, sender);
  for (const { id } of requests) play.draft.drop("requests", id);
  ask(play, played, { sender: senderOf(sender), command, requests });
  return play;
}

/** Answers the prompt. `play` is the responder's own, with nothing done in it yet. */
export function resume(
  play: Play,
  { actor: id, prompt: meant, use, rolls = {} }: CommandOf<"respond">,
): Deed | Refusal {
  const actor = play.findActor(id);
  if (isRefusal(actor)) return actor;
  const prompt = promptOf(play.state);
  if (prompt?.actor !== actor.id) return refuse("conflict", `${actor.name} is not being asked.`);
  if (meant !== undefined && meant !== prompt.id) return refuse("conflict", "That prompt has already been answered.");
  const responder = play.intent.sender;
  const response = { by: senderOf(responder), rolls };
  const decisions = [...prompt.decisions, { chance: prompt.chance, choice: use ? "use" : "pass", response } as const];

  const { sender } = prompt;
  const parsed = readCommand(play.setup.registry, prompt.command);
  const entered = isRefusal(parsed) ? undefined : parsed.command.rolls;
  const again = new Play(play.setup, play.state, sender, entered, { dice: prompt.dice, decisions });
  again.draft.drop("prompts", prompt.id);
  for (const request of prompt.requests) again.draft.put("requests", request);
  const refusal = isRefusal(parsed) ? parsed : (carryOut(again, sender, parsed) ?? again.fault);
  if (again.prompting.badRoll) return again.prompting.badRoll;
  if (!refusal && !again.prompting.open) return { play: again, sender };

  play.draft.drop("prompts", prompt.id);
  if (refusal) callOff(play, refusal);
  else ask(play, again, prompt);
  return { play, sender: responder };
}

function ask(
  play: Play,
  asking: Play,
  { sender, command, requests }: Pick<Prompt, "sender" | "command" | "requests">,
): void {
  const { open } = asking.prompting;
  if (!open) return;
  const { actor, ability, words, chance, dice, decisions } = open;
  const [text, gmText] = [wordsFor(words, viewerOf(spectator)), wordsFor(words, viewerOf(gm))];
  const id = play.newId();
  play.draft.put("prompts", { id, actor, ability, text, gmText, chance, sender, command, requests, dice, decisions });
  const asked = play.current({ id: actor });
  const lead = { type: "prompt", forced: false, whoKnowsSender: gmOnly };
  const told: Words = (sees) =>
    `${asked.name} may react.${sees(whoControls(asked)) ? ` ${sees(gmOnly) ? gmText : text}` : ""}`;
  play.report.clauses.push({ words: told, visibility: play.whoSees(asked), lead, verbatim: true });
}

/** To refuse the response would leave the table waiting, and let its sender roll again. */
function callOff(play: Play, { error }: Refusal): void {
  const why = error.message.replace(/\.$/, "");
  play.mention(guarded(gmOnly, `The command is called off: ${why}`, "It comes to nothing"), play.whoSeesScene);
}

function senderOf(member: Member): Sender {
  return member.role === "player" ? { role: "player", seat: member.seat, name: member.name } : { role: "gm" };
}
