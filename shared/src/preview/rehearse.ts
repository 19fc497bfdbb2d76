import { registryOf } from "../commands/registry.ts";
import type { Command } from "../protocol/commands.ts";
import type { Refusal } from "../refusal.ts";
import { type Knowledge, predictState } from "./predicted-table.ts";
import { rehearseOn } from "./rehearsal.ts";

/** The refusal that the rules would give to any command, as far as this viewer can know. */
export function rehearse(knowledge: Knowledge, command: Command): Refusal | undefined {
  return rehearseOn(predictState(knowledge), knowledge, command, registryOf(knowledge.ruleset));
}
