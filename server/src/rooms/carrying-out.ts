import { fullRegistryOf } from "@affray/shared/autoplay/command";
import type { Outcome } from "@affray/shared/engine/checkpoint";
import type { ParsedCommand } from "@affray/shared/engine/dispatch";
import { type Entry, logEntryFor, senderId } from "@affray/shared/engine/entry";
import { entriesNeeded } from "@affray/shared/engine/history";
import { disclose } from "@affray/shared/engine/preparation";
import { type Resolution, resolve } from "@affray/shared/engine/resolve";
import type { Answer, Member } from "@affray/shared/protocol/calls";
import { isSameJson } from "@affray/shared/protocol/plain-json";
import { isRefusal, type Refusal, Refused, refuse } from "@affray/shared/refusal";
import type { Appended, Full } from "../store/store.ts";
import { storageRefusals } from "../store/troubles.ts";
import { cryptoDice } from "./crypto-dice.ts";
import { byTheRules } from "./faulty-rules.ts";
import type { LiveRoom } from "./live-room.ts";

// From a command to its stored entry. Only a room calls these, in the command's turn.

/** A repeated key is rare, so it is looked for only once the rules or the store have said no. */
export async function carryOut(room: LiveRoom, member: Member, parsed: ParsedCommand): Promise<Answer | Refusal> {
  const needed =
    member.role === "gm" || parsed.rule.who === "players"
      ? entriesNeeded(room.checkpoint.head, parsed.command.type)
      : [];
  const recalled: Entry[] = [];
  for (const seq of needed) recalled.push(await room.journal.recall(room.checkpoint.head, seq));
  const resolution = room.share.charge(() => runRules(room, member, parsed, recalled));
  if (isRefusal(resolution)) return (await firstAnswer(room, member, parsed)) ?? resolution;

  const { disclosure } = resolution;
  // A repeat tells the others nothing new, so it must not show them what has been prepared since.
  const repeated = disclosure && (await firstAnswer(room, member, parsed));
  if (repeated) return repeated;

  for (const outcome of disclosure ? [disclosure, resolution] : [resolution]) {
    const appended = await commit(room, outcome);
    if (appended === "stale") return room.giveUp();
    if (appended === "repeated-key") return (await firstAnswer(room, member, parsed)) ?? room.giveUp();
    if (appended !== "stored") return appended;
  }
  // Someone may have arrived while the entry was being stored.
  if (room.watchers.isWatched) await disclosePrepared(room);
  return answerOf(resolution.entry, member);
}

export async function disclosePrepared(room: LiveRoom): Promise<void> {
  const { state, head, shown } = room.checkpoint;
  if (!shown) return;
  const disclosure = room.share.charge(() => disclose(room.ruleset, room.checkpoint, Date.now()));
  if (!disclosure) room.checkpoint = { state, head: { ...head, withheld: false }, shown: undefined };
  else if ((await commit(room, disclosure)) === "stale") room.close();
}

async function commit(room: LiveRoom, outcome: Outcome): Promise<Exclude<Appended, Full> | Refusal> {
  const appended = await room.share.charge(() => room.journal.append(outcome)).catch(refusalIn);
  if (appended === "room-full" || appended === "store-full") return storageRefusals[appended];
  if (appended !== "stored") return appended;
  const { state, head, shown, entry } = outcome;
  room.checkpoint = { state, head, shown };
  room.share.charge(() => room.emit("entry", entry));
  return appended;
}

function runRules(room: LiveRoom, sender: Member, parsed: ParsedCommand, recalled: Entry[]): Resolution | Refusal {
  const context = {
    ruleset: room.ruleset,
    registry: fullRegistryOf(room.ruleset),
    dice: cryptoDice,
    seats: new Map(room.access.seats.map(({ id, name }) => [id, name])),
    sender,
    time: Date.now(),
    recalled,
    isWatched: room.watchers.isWatched,
  };
  return byTheRules(room.logger, () => resolve(room.checkpoint, parsed, context), parsed.command.type);
}

async function firstAnswer(room: LiveRoom, member: Member, { command }: ParsedCommand) {
  const first = command.key === undefined ? undefined : await room.journal.findByKey(senderId(member), command.key);
  if (!first) return undefined;
  if (isSameJson(first.command, JSON.parse(JSON.stringify(command)))) return answerOf(first, member);
  return refuse("conflict", "That key was already used for a different command.");
}

function refusalIn(error: unknown): Refusal {
  if (error instanceof Refused) return error.refusal;
  throw error;
}

function answerOf(stored: Entry, member: Member): Answer {
  const entry = logEntryFor(stored, member);
  if (!entry) throw new Error("A sender always sees its own entry.");
  return { entry };
}
