import { limits } from "../limits.ts";
import type { Member } from "../protocol/calls.ts";
import type { Envelope } from "../protocol/commands.ts";
import { isShallow } from "../protocol/plain-json.ts";
import { isRefusal, type Refusal, refuse } from "../refusal.ts";
import { type State, tableOf } from "../state/state.ts";
import { validate } from "../validation.ts";
import { nearestHint } from "../wording.ts";
import type { CommandRegistry, CommandRule } from "./command-rule.ts";
import type { Play } from "./play.ts";

/** A command whose shape has been checked, with its rule. */
export interface ParsedCommand {
  command: Envelope;
  rule: CommandRule;
}

const tooDeep = refuse("too-large", `A command may be nested at most ${limits.commandDepth} deep.`);

export function readCommand(registry: CommandRegistry, input: unknown): ParsedCommand | Refusal {
  if (!isShallow(input, limits.commandDepth)) return tooDeep;
  const type = fieldOf(input, "type");
  if (typeof type !== "string") return refuse("invalid", 'A command is a JSON object with a "type".');
  const rule = registry.get(type);
  if (!rule) {
    const shown = type.slice(0, limits.nameLength);
    return refuse("invalid", `This game has no command "${shown}"${nearestHint(shown, [...registry.keys()])}.`);
  }
  const command = validate(rule.schema, input);
  return isRefusal(command) ? command : { command, rule };
}

export function fieldOf(command: unknown, field: string): unknown {
  return typeof command === "object" && command !== null ? Reflect.get(command, field) : undefined;
}

/** Refuses what the sender's role may never send, whatever it names. */
export function authorise(play: Play, sender: Member, { command, rule }: ParsedCommand): Refusal | undefined {
  if (sender.role === "gm") return undefined;
  if (sender.role === "spectator") return refuse("forbidden", "Spectators can only watch.");
  if (rule.who === "gm") return refuse("forbidden", `Only the GM can use "${command.type}".`);
  if (command.rolls && !play.settings.playerRolls)
    return refuse("forbidden", "Only the GM can enter dice at this table.");
  const isSent = (field: string): boolean => (fieldOf(command, field) ?? false) !== false;
  const field = ["force", "scene", ...(rule.gmFields ?? [])].find(isSent);
  return field === undefined ? undefined : refuse("forbidden", `Only the GM can send "${field}".`);
}

/** The scene that a command names, or that its combatants are on. Only the GM's can reach past the live one. */
export function sceneOf(state: State, sender: Member, command: Envelope): string {
  const named = [fieldOf(command, "actor"), fieldOf(command, "target"), fieldOf(fieldOf(command, "targets"), "0")];
  const subject = named.find((id) => typeof id === "string");
  const subjectScene = sender.role === "gm" && subject !== undefined ? state.combatants.get(subject)?.scene : undefined;
  return command.scene ?? subjectScene ?? tableOf(state).liveScene;
}

/** Runs an authorised command. */
export function carryOut(play: Play, sender: Member, { command, rule }: ParsedCommand): Refusal | undefined {
  const scene = sceneOf(play.state, sender, command);
  if (!play.state.scenes.has(scene)) return refuse("not-found", "There is no such scene.");
  play.intent = { type: command.type, sender, forced: command.force === true, scene };
  const { registry } = play.setup;
  play.reactions = registry.reactionsTo(play);
  const refusal = rule.run(play, command);
  if (refusal) return refusal;
  play.reactions.finish();
  registry.afterCommand(play);
}
