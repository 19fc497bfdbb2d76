import { seededDice } from "../dice/seeded-dice.ts";
import { type SavedCheckpoint, saveCheckpoint } from "../engine/checkpoint.ts";
import { carryOut, readCommand } from "../engine/dispatch.ts";
import { firstHead } from "../engine/entry.ts";
import { Play } from "../engine/play.ts";
import type { Ruleset } from "../engine/ruleset.ts";
import { limits } from "../limits.ts";
import { firstFault, settingsFaults } from "../mechanics/references.ts";
import type { Command } from "../protocol/commands.ts";
import { isShallow } from "../protocol/plain-json.ts";
import { isRefusal, type Refusal, refuse } from "../refusal.ts";
import { firstSnapshot, stateOf } from "../state/state.ts";
import { validate } from "../validation.ts";
import { gm } from "../visibility/audience.ts";
import { registryOf } from "./registry.ts";

export interface Opening {
  name?: string | undefined;
  settings?: unknown;
  /** The GM's commands that set the table. They are part of the first state, so no log or undo holds them. */
  commands?: readonly Command[] | undefined;
}

/** The state of a new room. */
export function openingOf(
  ruleset: Ruleset,
  { name, settings: given = {}, commands = [] }: Opening,
): SavedCheckpoint | Refusal {
  if (!isShallow(given, limits.commandDepth))
    return refuse("too-large", `Settings may be nested at most ${limits.commandDepth} deep.`);
  const settings = validate(ruleset.settingsSchema, given, "settings");
  if (isRefusal(settings)) return settings;
  const unsound = firstFault(settingsFaults({ ruleset, settings }));
  if (unsound) return unsound;
  const registry = registryOf(ruleset);
  const empty = stateOf(firstSnapshot(name ?? `${ruleset.name} table`, settings));
  const play = new Play({ ruleset, registry, dice: seededDice(0), seats: new Map() }, empty, gm);
  for (const command of commands) {
    const parsed = readCommand(registry, command);
    const refusal = isRefusal(parsed) ? parsed : carryOut(play, gm, parsed);
    if (refusal) return refusal;
  }
  play.lookout.look();
  // The GM may yet hide any of what the commands set up.
  const withheld = commands.length > 0;
  return saveCheckpoint({ state: play.state, head: { ...firstHead, withheld }, shown: withheld ? empty : undefined });
}
