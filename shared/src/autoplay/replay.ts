import type { Checkpoint } from "../engine/checkpoint.ts";
import { firstHead, logEntryFor } from "../engine/entry.ts";
import { resolve } from "../engine/resolve.ts";
import type { Ruleset } from "../engine/ruleset.ts";
import { knowledgeOf } from "../preview/knowledge.ts";
import type { Knowledge } from "../preview/predicted-table.ts";
import type { LogEntry } from "../protocol/log.ts";
import { isRefusal } from "../refusal.ts";
import { required } from "../state/state.ts";
import { gm } from "../visibility/audience.ts";
import { diceOfFight, nextCommand, type Staged, setupOf, startOf } from "./forecast.ts";

/** The GM's view, walls and settings before a fight's first entry, and the GM's log of it. */
export interface ReplayedFight extends Pick<Knowledge, "view" | "walls" | "settings"> {
  entries: LogEntry[];
}

/** Plays one of a forecast's fights again, with the same dice, and this time keeps its log. */
export function replayFight(ruleset: Ruleset, staged: Staged, fight: number): ReplayedFight {
  const context = { ...setupOf(ruleset, diceOfFight(staged, fight)), sender: gm, time: 0, isWatched: true };
  let checkpoint: Checkpoint = { state: startOf(staged), head: firstHead, shown: undefined };
  const { view, walls, settings } = knowledgeOf(ruleset, checkpoint.state, gm);
  const entries: LogEntry[] = [];
  for (let command = nextCommand(staged, checkpoint.state); command; command = nextCommand(staged, checkpoint.state)) {
    const resolution = resolve(checkpoint, { command, rule: required(context.registry, command.type) }, context);
    if (isRefusal(resolution)) break;
    const entry = logEntryFor(resolution.entry, gm);
    if (entry) entries.push(entry);
    checkpoint = resolution;
  }
  return { view, walls, settings, entries };
}
