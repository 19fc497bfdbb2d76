import { registryOf } from "@affray/shared/commands/registry";
import type { Rolls } from "@affray/shared/dice/dice";
import type { Ruleset } from "@affray/shared/engine/ruleset";
import type { Command } from "@affray/shared/protocol/commands";
import type { LogEntry } from "@affray/shared/protocol/log";
import { rollsIn } from "./log/rolls.ts";

/** Faces that wait for the next command that rolls them. */
export class RealDice {
  readonly rolls: Rolls;

  constructor(rolls: Rolls) {
    this.rolls = rolls;
  }

  /** Puts them on any command that might roll them. A request carries them on what it asks for. */
  putOn(ruleset: Ruleset, command: Command): Command {
    const { rolls } = this;
    const { type } = command;
    if (type === "ask") return { ...command, command: Object.assign({ rolls }, command.command) };
    const mayRoll = type === "roll" || !(registryOf(ruleset).get(type)?.outOfGame || ["undo", "redo"].includes(type));
    return mayRoll ? { ...command, rolls } : command;
  }

  /** A request or a prompt keeps the faces for its command, so they must not go to the next one too. */
  areSpentBy({ type, ledger }: LogEntry): boolean {
    return (
      type === "ask" || type === "prompt" || rollsIn(ledger).some(({ dice }) => dice.some(({ entered }) => entered))
    );
  }
}
