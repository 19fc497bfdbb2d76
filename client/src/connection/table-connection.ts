import type { Square } from "@affray/shared/board/square";
import { limits } from "@affray/shared/limits";
import type { Attendance, Member, Ping } from "@affray/shared/protocol/calls";
import { type Command, tooLargeCommand } from "@affray/shared/protocol/commands";
import { formatLink, type Link, parseLink } from "@affray/shared/protocol/links";
import type { LogEntry } from "@affray/shared/protocol/log";
import type { SettingsView, View, WallView } from "@affray/shared/protocol/view";
import { isRefusal, type Refusal, refuse } from "@affray/shared/refusal";
import { createNanoEvents, type Emitter } from "nanoevents";
import { nanoid } from "nanoid";
import type { CommandFor, CommandType } from "./command-types.ts";
import { RoomApi, unreachable } from "./http-api.ts";
import { Replica } from "./replica.ts";
import { RoomSocket } from "./room-socket.ts";
import { readView } from "./view-reader.ts";

/** Longer than a cluster holds a join while a dead owner's lease runs out. */
const hedgeMs = 4_000;

export type ConnectionStatus = "live" | "reconnecting" | "ended";

export interface TableEvents {
  /** The view, the walls, the settings or the attendance changed. */
  change(): void;
  /** Each new entry of this viewer's log, once and in order, whatever became of the connection in between. */
  entry(entry: LogEntry): void;
  status(status: ConnectionStatus): void;
  ping(ping: Ping): void;
}

/** One successful joining of the room. */
interface Visit {
  member: Member;
  socket: RoomSocket;
  replica: Replica;
  /** What the socket has brought and nobody has dealt with yet. */
  inbox: Inbox;
}

interface Inbox {
  entries: LogEntry[];
  attendance: Attendance;
  onMail(): void;
  onPing(ping: Ping): void;
}

/**
 * Joins a table from any of its links. An invite link makes a new seat called `name`;
 * keep the connection's `link` to come back to that seat.
 */
export async function joinTable(
  address: string | Link,
  { name }: { name?: string } = {},
): Promise<TableConnection | Refusal> {
  let link = typeof address === "string" ? parseLink(address) : address;
  if (!link) return refuse("invalid", "That is not a link to an Affray table. It ends with # and a token.");
  if (link.kind === "join") {
    if (name === undefined) return refuse("invalid", "An invite link makes a new seat, which needs a name.");
    const seat = await new RoomApi(link).createSeat(name);
    if (isRefusal(seat)) return seat;
    link = { ...link, kind: "table", token: seat.token };
  }
  const first = await hedgedVisit(link, undefined);
  return isRefusal(first) ? first : new TableConnection(link, first);
}

/** A call or a socket that lands on a frozen server is never answered, so a slow attempt gets a rival. */
async function hedgedVisit(link: Link, known: Replica | undefined): Promise<Visit | Refusal> {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const rival = new Promise<Visit | Refusal>((resolve) => {
    timer = setTimeout(() => resolve(visit(link, known)), hedgeMs);
  });
  const attempts = [visit(link, known), rival];
  const winner = await Promise.race(attempts);
  clearTimeout(timer);
  for (const attempt of attempts)
    void attempt.then((late) => late === winner || isRefusal(late) || late.socket.close());
  return winner;
}

async function visit(link: Link, known: Replica | undefined): Promise<Visit | Refusal> {
  const api = new RoomApi(link);
  const answer = await api.join();
  if (isRefusal(answer)) return answer;
  const inbox: Inbox = { entries: [], attendance: { gmOnline: false, seats: [] }, onMail() {}, onPing() {} };
  const socket = await RoomSocket.open(link.origin, answer, {
    entry(entry) {
      inbox.entries.push(entry);
      inbox.onMail();
    },
    attendance(attendance) {
      inbox.attendance = attendance;
      inbox.onMail();
    },
    ping: (ping) => inbox.onPing(ping),
  });
  if (isRefusal(socket)) return socket;

  const { seq } = socket.state;
  // A server restored from a backup can be behind what we have seen.
  const replica = known && known.seq <= seq ? known : await Replica.fetch(api, seq);
  const missed = isRefusal(replica) ? replica : await replica.missed(api, seq);
  if (isRefusal(replica) || isRefusal(missed)) {
    socket.close();
    return isRefusal(missed) ? missed : unreachable;
  }
  inbox.entries = [...missed, ...inbox.entries];
  return { member: answer.member, socket, replica, inbox };
}

/** A place at a table. It reconnects by itself, retries commands safely, and leaves no gap in the log. */
export class TableConnection {
  /** This member's own link. */
  readonly link: string;
  readonly api: RoomApi;
  view: View;
  status: ConnectionStatus = "live";
  /** Why the connection ended, unless it was closed from here. */
  ending: Refusal | undefined;
  readonly #link: Link;
  readonly #events: Emitter<TableEvents> = createNanoEvents();
  #visit: Visit;
  #lastSend: Promise<unknown> = Promise.resolve();

  constructor(link: Link, first: Visit) {
    this.link = formatLink(link);
    this.api = new RoomApi(link);
    this.view = readView(first.socket.state);
    this.#link = link;
    this.#visit = first;
    this.#settleIn();
  }

  get member(): Member {
    return this.#visit.member;
  }

  get walls(): ReadonlyMap<string, WallView> {
    return this.#visit.replica.walls;
  }

  get settings(): SettingsView {
    return this.#visit.replica.settings;
  }

  get attendance(): Attendance {
    return this.#visit.inbox.attendance;
  }

  /** Returns a function that stops the listening. */
  on<Event extends keyof TableEvents>(event: Event, listener: TableEvents[Event]): () => void {
    return this.#events.on(event, listener);
  }

  /**
   * Sends a command, after those sent before it, and waits as long as it takes for its entry or its refusal.
   * It acts once, however often it has to be sent again.
   */
  send<Type extends CommandType>(command: CommandFor<Type>): Promise<LogEntry | Refusal>;
  send(command: Command): Promise<LogEntry | Refusal> {
    const keyed = { ...command, key: command.key ?? nanoid() };
    if (new TextEncoder().encode(JSON.stringify(keyed)).length > limits.commandBytes) {
      return Promise.resolve(tooLargeCommand);
    }
    const answer = this.#lastSend.then(() => this.#deliver(keyed));
    this.#lastSend = answer;
    return answer;
  }

  /** Points at a square for everyone who can see it. */
  ping(at: Square, scene = this.view.scene): void {
    if (this.status === "live") this.#visit.socket.ping({ scene, at });
  }

  /** Gives up on the present socket at once, for when the network is known to have changed. */
  reconnect(): void {
    this.#visit.socket.close();
  }

  close(): void {
    this.#setStatus("ended");
    this.#visit.socket.close();
  }

  async #deliver(command: Command): Promise<LogEntry | Refusal> {
    let wasSent = false;
    for (let failures = 0; this.status !== "ended"; failures++) {
      if (this.status === "reconnecting") {
        await this.#nextStatus();
        continue;
      }
      const answer = await this.#visit.socket.command(command);
      if (!isRefusal(answer)) return answer.entry;
      // Once an outcome is unknown, only the room's verdict on the command itself settles it.
      const isVerdict = answer.error.code !== "unavailable" && !(wasSent && answer.error.code === "rate-limited");
      if (isVerdict) return answer;
      wasSent = true;
      await Promise.race([backOff(failures), this.#nextStatus()]);
    }
    return this.ending ?? refuse("unavailable", "The connection was closed.");
  }

  #settleIn(): void {
    const { socket, inbox } = this.#visit;
    inbox.onMail = () => this.#readInbox();
    inbox.onPing = (ping) => this.#events.emit("ping", ping);
    this.#readInbox();
    void socket.closed.then(() => this.#rejoin());
  }

  #readInbox(): void {
    const { socket, replica, inbox } = this.#visit;
    if (socket.state.seq !== this.view.seq) this.view = readView(socket.state, this.view);
    for (const entry of inbox.entries.splice(0)) {
      if (entry.seq <= replica.seq) continue;
      replica.takeIn(entry);
      this.#events.emit("entry", entry);
    }
    this.#events.emit("change");
  }

  async #rejoin(): Promise<void> {
    for (let failures = 0; !this.#hasEnded(); failures++) {
      this.#setStatus("reconnecting");
      const next = await hedgedVisit(this.#link, this.#visit.replica);
      if (!isRefusal(next)) {
        if (this.#hasEnded()) return next.socket.close();
        this.#visit = next;
        this.#settleIn();
        return this.#setStatus("live");
      }
      if (next.error.code === "unauthorized" || next.error.code === "invalid") {
        this.ending = next;
        return this.#setStatus("ended");
      }
      await backOff(failures);
    }
  }

  #hasEnded(): boolean {
    return this.status === "ended";
  }

  #setStatus(status: ConnectionStatus): void {
    if (this.status === status || this.#hasEnded()) return;
    this.status = status;
    this.#events.emit("status", status);
  }

  #nextStatus(): Promise<void> {
    return new Promise((resolve) => {
      const stop = this.on("status", () => {
        stop();
        resolve();
      });
    });
  }
}

/** With jitter, so that a restarted server is not met by every client at once. */
function backOff(failures: number): Promise<void> {
  const longest = Math.min(1_500, 100 * 2 ** failures);
  return new Promise((resolve) => setTimeout(resolve, longest * (0.5 + Math.random() / 2)));
}
