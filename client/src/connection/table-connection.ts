import type { Square } from "@affray/shared/board/square";
import type { Attendance, Member, Ping } from "@affray/shared/protocol/calls";
import type { Command } from "@affray/shared/protocol/commands";
import { formatLink, type Link, parseLink } from "@affray/shared/protocol/links";
import type { LogEntry } from "@affray/shared/protocol/log";
import type { SettingsView, View, WallView } from "@affray/shared/protocol/view";
import { isRefusal, type Refusal, refuse } from "@affray/shared/refusal";
import { createNanoEvents, type Emitter } from "nanoevents";
import type { CommandFor, CommandType } from "./command-types.ts";
import { RoomApi } from "./http-api.ts";
import { backOff, Outbox } from "./outbox.ts";
import { type Replica, replicaAfter } from "./replica.ts";
import type { RoomSocket } from "./room-socket.ts";
import { openSession, type Session } from "./session.ts";

export type ConnectionStatus = "live" | "reconnecting" | "ended";

export interface TableEvents {
  /** The view, the walls, the settings or the attendance changed. */
  change(): void;
  /** Each new entry of this viewer's log, once and in order, whatever became of the connection in between. */
  entry(entry: LogEntry): void;
  status(status: ConnectionStatus): void;
  ping(ping: Ping): void;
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
  const first = await openSession(new RoomApi(link));
  return isRefusal(first) ? first : new TableConnection(link, first);
}

/** A place at a table. It reconnects by itself, retries commands safely, and leaves no gap in the log. */
export class TableConnection {
  /** This member's own link. */
  readonly link: string;
  readonly api: RoomApi;
  status: ConnectionStatus = "live";
  /** Why the connection ended, unless it was closed from here. */
  ending: Refusal | undefined;
  readonly #events: Emitter<TableEvents> = createNanoEvents();
  readonly #outbox = new Outbox(() => this.#liveSocket());
  #session: Session;
  #replica: Replica;

  constructor(link: Link, first: Session) {
    this.link = formatLink(link);
    this.api = new RoomApi(link);
    this.#session = first;
    this.#replica = first.start;
    this.#settleIn();
  }

  get member(): Member {
    return this.#session.socket.member;
  }

  get view(): View {
    return this.#replica.view;
  }

  get walls(): ReadonlyMap<string, WallView> {
    return this.#replica.walls;
  }

  get settings(): SettingsView {
    return this.#replica.settings;
  }

  get attendance(): Attendance {
    return this.#session.inbox.attendance;
  }

  /** Returns a function that stops the listening. What a listener throws goes to the console, and stops nothing. */
  on<Event extends keyof TableEvents>(event: Event, listener: TableEvents[Event]): () => void {
    return this.#events.on(event, listener);
  }

  /**
   * Sends a command, after those sent before it, and waits as long as it takes for its entry or its refusal.
   * It acts once, however often it has to be sent again.
   */
  send<Type extends CommandType>(command: CommandFor<Type>): Promise<LogEntry | Refusal>;
  send(command: Command): Promise<LogEntry | Refusal> {
    return this.#outbox.send(command);
  }

  /** Points at a square for everyone who can see it. */
  ping(at: Square, scene = this.view.scene): void {
    if (this.status === "live") this.#session.socket.ping({ scene, at });
  }

  /** Gives up on the present socket at once, for when the network is known to have changed. */
  reconnect(): void {
    this.#session.socket.close();
  }

  close(): void {
    this.#setStatus("ended");
    this.#session.socket.close();
  }

  async #liveSocket(): Promise<RoomSocket | Refusal> {
    while (this.status === "reconnecting") await this.#nextStatus();
    if (this.status === "live") return this.#session.socket;
    return this.ending ?? refuse("unavailable", "The connection was closed.");
  }

  #settleIn(): void {
    const { socket, inbox } = this.#session;
    inbox.onMail = () => this.#readInbox();
    inbox.onPing = (ping) => this.#emit("ping", ping);
    this.#readInbox();
    void socket.closed.then(() => this.#rejoin());
  }

  #readInbox(): void {
    for (const { entry, view } of this.#session.inbox.entries.splice(0)) {
      const after = replicaAfter(this.#replica, entry);
      this.#replica = view ? { ...after, view } : after;
      this.#emit("entry", entry);
    }
    this.#emit("change");
  }

  #emit<Event extends keyof TableEvents>(event: Event, ...details: Parameters<TableEvents[Event]>): void {
    for (const listener of this.#events.events[event] ?? []) {
      try {
        Reflect.apply(listener, undefined, details);
      } catch (error) {
        console.error(`A listener for "${event}" threw:`, error);
      }
    }
  }

  async #rejoin(): Promise<void> {
    for (let failures = 0; !this.#hasEnded(); failures++) {
      this.#setStatus("reconnecting");
      const next = await openSession(this.api, this.#replica);
      if (!isRefusal(next)) {
        if (this.#hasEnded()) return next.socket.close();
        this.#session = next;
        this.#replica = next.start;
        this.#settleIn();
        return this.#setStatus("live");
      }
      if (["unauthorized", "invalid", "conflict"].includes(next.error.code)) {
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
    this.#emit("status", status);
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
