import { setTimeout as sleep } from "node:timers/promises";
import { createRoom, joinTable, type TableConnection } from "@affray/client/connection/index";
import type { CoreCommand } from "@affray/shared/protocol/commands";
import type { LogEntry } from "@affray/shared/protocol/log";
import type { SceneView } from "@affray/shared/protocol/view";
import { granted, isRefusal, type Refusal } from "@affray/shared/refusal";
import type { Draw } from "./draw.ts";
import { giveReaction, nextCommand } from "./tactics.ts";

/** How a bot sends its commands. Every bot watches over a socket. */
type Habit = "socket" | "http" | "silent";

/** A client on the real SDK that keeps all that it was told. */
export class Bot {
  readonly name: string;
  readonly table: TableConnection;
  readonly habit: Habit;
  /** The entry that was the last in its log when it joined. */
  readonly joinedAt: number;
  readonly heard: LogEntry[] = [];
  /** By key. */
  readonly answers = new Map<string, LogEntry | Refusal>();
  /** When it sent the last command that has been answered. */
  answeredUpTo = 0;
  longestWaitMs = 0;
  /** False until its last command has been answered. */
  hasStopped = true;
  #isPlaying = false;

  constructor(name: string, table: TableConnection, habit: Habit) {
    this.name = name;
    this.table = table;
    this.habit = habit;
    this.joinedAt = table.view.seq;
    table.on("entry", (entry) => this.heard.push(entry));
  }

  async play(draw: Draw): Promise<void> {
    if (this.habit === "silent") return;
    [this.#isPlaying, this.hasStopped] = [true, false];
    while (this.#isPlaying) {
      const key = `${this.name}-${this.answers.size}`;
      const sentAt = performance.now();
      this.answers.set(key, await this.#send({ ...nextCommand(this.table.view, this.table.member, draw), key }));
      this.answeredUpTo = sentAt;
      this.longestWaitMs = Math.max(this.longestWaitMs, performance.now() - sentAt);
      await sleep(draw.number(10, this.table.member.role === "gm" ? 150 : 400));
    }
    this.hasStopped = true;
  }

  stop(): void {
    this.#isPlaying = false;
  }

  async #send(command: CoreCommand): Promise<LogEntry | Refusal> {
    if (this.habit === "socket") return this.table.send(command);
    for (;;) {
      const answer = await this.table.api.command(command);
      if (!isRefusal(answer)) return answer.entry;
      if (answer.error.code !== "unavailable" || this.table.status === "ended") return answer;
      await sleep(250);
    }
  }
}

export interface BotRoom {
  id: string;
  bots: Bot[];
}

/** A game's sample fight with a GM, a player on a socket, a player over HTTP and a spectator. */
export async function seatBots(origin: string, ruleset: string, sight: SceneView["sight"]): Promise<BotRoom> {
  const { id, links } = granted(await createRoom(origin, { ruleset, sample: true }));
  const join = async (link: string, name: string, habit: Habit): Promise<Bot> =>
    new Bot(name, granted(await joinTable(link, { name })), habit);
  const gm = await join(links.gm, "GM", "socket");
  const players = [await join(links.invite, "Ann", "socket"), await join(links.invite, "Bob", "http")];
  const spectator = await join(links.spectator, "Spectator", "silent");
  const combatants = Object.keys(gm.table.view.combatants);
  for (const [index, { table }] of players.entries()) {
    const [target, { member }] = [combatants[index], table];
    if (!target || member.role !== "player") continue;
    granted(await gm.table.send({ type: "assign", target, controller: member.seat }));
    granted(await gm.table.send(giveReaction(gm.table.view, target)));
  }
  granted(await gm.table.send({ type: "editScene", sight }));
  return { id, bots: [gm, ...players, spectator] };
}
