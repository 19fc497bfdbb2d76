import { isDeepStrictEqual } from "node:util";
import { decode } from "@affray/server/store/documents";
import type { Store } from "@affray/server/store/store";
import { type Entry, firstHead, logEntryFor, seqFor } from "@affray/shared/engine/entry";
import type { Ruleset } from "@affray/shared/engine/ruleset";
import { limits } from "@affray/shared/limits";
import type { LogEntry } from "@affray/shared/protocol/log";
import { isRefusal } from "@affray/shared/refusal";
import { rulesets } from "@affray/shared/rulesets/index";
import { applyChanges } from "@affray/shared/state/draft";
import { type State, stateOf } from "@affray/shared/state/state";
import { viewerOf } from "@affray/shared/visibility/audience";
import { viewOf, wallsOf } from "@affray/shared/visibility/views";
import type { Bot } from "./bots.ts";

/** A room as its store has it, read without a server. */
export interface History {
  ruleset: Ruleset;
  opening: State;
  entries: Entry[];
}

export async function readHistory(store: Store, room: string): Promise<History> {
  const stored = await store.readRoom(room);
  const founding = stored && decode("founding", stored.founding);
  const ruleset = rulesets.find(({ id }) => id === founding?.ruleset);
  if (!founding || !ruleset) throw new Error(`Room ${room} is gone from the store.`);
  const entries: Entry[] = [];
  for (;;) {
    const page = await store.read(room, entries.length, limits.logPage);
    if (page.length === 0) return { ruleset, opening: stateOf(founding.opening), entries };
    entries.push(...page.map((text) => decode("entry", text)));
  }
}

function isSame(a: unknown, b: unknown): boolean {
  const plain = (value: unknown): unknown => JSON.parse(JSON.stringify(value ?? null));
  return isDeepStrictEqual(plain(a), plain(b));
}

/** A socket leaves out of an entry the changes that its patch has already made. */
function isSameEntry(a: LogEntry | undefined, b: LogEntry | undefined): boolean {
  return isSame(a && { ...a, changes: [] }, b && { ...b, changes: [] });
}

/** The journal counts 1, 2, 3... and holds each acknowledged command once, as it was answered, and no refused one. */
export function auditJournal({ entries }: History, bots: readonly Bot[]): string[] {
  const findings: string[] = [];
  const stray = entries.findIndex(({ seq }, index) => seq !== index + 1);
  if (stray !== -1) findings.push(`Place ${stray + 1} of the journal holds entry ${entries[stray]?.seq}.`);
  const byKey = new Map<string | undefined, Entry[]>();
  for (const entry of entries) byKey.set(entry.command.key, [...(byKey.get(entry.command.key) ?? []), entry]);
  for (const { answers, table } of bots) {
    for (const [key, answer] of answers) {
      const [first, ...more] = byKey.get(key) ?? [];
      if (isRefusal(answer)) {
        if (first) findings.push(`${key} was refused as ${answer.error.code}, and is in the journal.`);
      } else if (!first) findings.push(`${key} was acknowledged, and is not in the journal.`);
      else if (more.length > 0) findings.push(`${key} is in the journal ${more.length + 1} times.`);
      else if (!isSameEntry(answer, logEntryFor(first, table.member)))
        findings.push(`${key} was answered with something other than what the journal holds.`);
    }
  }
  return findings;
}

function nameOf(entry: LogEntry | undefined): string {
  return entry ? `entry ${entry.seq} ("${entry.text}")` : "nothing";
}

export function lastSeqFor({ entries }: History, { table }: Bot): number {
  return seqFor((entries.at(-1)?.head ?? firstHead).counts, table.member);
}

/** A client heard each entry of its log once and in order, and its state is its view of the replayed journal. */
export function auditClient(history: History, bot: Bot): string[] {
  const { ruleset, opening, entries } = history;
  const { name, table, heard, joinedAt } = bot;
  const state = applyChanges(
    opening,
    entries.flatMap(({ changes }) => changes),
  );
  const viewContext = { ruleset, state, sees: viewerOf(table.member) };
  const log = entries.flatMap((entry) => logEntryFor(entry, table.member) ?? []).slice(joinedAt);
  const walls = Object.fromEntries(wallsOf(viewContext).map(({ id, ...wall }) => [id, wall]));
  const odd = [...log, undefined].findIndex((entry, index) => !isSameEntry(entry, heard[index]));
  return [
    odd !== -1 && `${name} heard ${nameOf(heard[odd])} where its log has ${nameOf(log[odd])}.`,
    !isSame(table.view, viewOf(viewContext, lastSeqFor(history, bot))) && `${name}'s state is not its view.`,
    !isSame(Object.fromEntries(table.walls), walls) && `${name}'s walls are not those of its view.`,
  ].filter((finding) => finding !== false);
}
