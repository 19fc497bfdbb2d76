import { optionsOf } from "@affray/shared/autoplay/options";
import { stateFor } from "@affray/shared/engine/checkpoint";
import { formatLedger } from "@affray/shared/ledger/sentences";
import { limits } from "@affray/shared/limits";
import { previewOf } from "@affray/shared/preview/command-preview";
import { knowledgeOf } from "@affray/shared/preview/knowledge";
import type { Knowledge } from "@affray/shared/preview/predicted-table";
import type { Options } from "@affray/shared/protocol/autoplay";
import type { LogQuery, Member } from "@affray/shared/protocol/calls";
import { isHelper } from "@affray/shared/protocol/helper-seats";
import type { LogEntry, LogPage } from "@affray/shared/protocol/log";
import type { Me, Preview } from "@affray/shared/protocol/questions";
import type { Refusal } from "@affray/shared/refusal";
import { byTheRules } from "./faulty-rules.ts";
import type { LiveRoom } from "./live-room.ts";

// What thin clients ask, over HTTP or the socket. The rules run on the asker's view, and never on the state.

function knowledgeIn(room: LiveRoom, member: Member): Knowledge {
  return knowledgeOf(room.ruleset, stateFor(room.checkpoint, member), member, room.seqFor(member));
}

export function optionsFor(room: LiveRoom, member: Member, actor: string): Options | Refusal {
  return byTheRules(room.logger, () => optionsOf(knowledgeIn(room, member), actor));
}

/** By the clock, a busy machine would give rougher odds than a quiet one. */
function cpuMs(): number {
  return process.cpuUsage().user / 1_000;
}

export function previewFor(room: LiveRoom, member: Member, command: unknown): Preview | Refusal {
  let trials = 0;
  let deadline: number | undefined;
  const shouldStop = (): boolean => {
    deadline ??= cpuMs() + limits.previewOddsMs;
    return ++trials >= limits.previewTrials || cpuMs() > deadline;
  };
  return byTheRules(room.logger, () => previewOf(knowledgeIn(room, member), command, shouldStop));
}

export function meIn(room: LiveRoom, member: Member): Me {
  if (member.role === "spectator") return { ...member, seat: null, combatants: [] };
  const seat = member.role === "player" ? member.seat : undefined;
  const played = Object.entries(room.view(member).combatants).filter(([, { controller }]) => controller === seat);
  const me: Me = { seat: null, ...member, combatants: played.map(([id]) => id) };
  return seat !== undefined && isHelper(seat) ? { ...me, helper: true } : me;
}

export function inWords(entry: LogEntry): LogEntry {
  return { ...entry, lines: formatLedger(entry.ledger) };
}

export async function logFor(room: LiveRoom, member: Member, { as, after, limit, words }: LogQuery): Promise<LogPage> {
  const page = await room.log(as ? { role: as } : member, after, limit);
  return words ? { ...page, entries: page.entries.map(inWords) } : page;
}
