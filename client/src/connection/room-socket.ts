import type { Answer, Member } from "@affray/shared/protocol/calls";
import type { Command } from "@affray/shared/protocol/commands";
import type { LogEntry } from "@affray/shared/protocol/log";
import { incoming, type RoomMessages } from "@affray/shared/protocol/messages";
import type { RoomState } from "@affray/shared/protocol/room-state";
import { isRefusal, type Refusal } from "@affray/shared/refusal";
import { Client, type Room } from "@colyseus/sdk";
import { Heartbeat } from "./heartbeat.ts";
import type { RoomApi } from "./http-api.ts";
import { patienceMs, unreachable } from "./transfer.ts";

/** Longer than a cluster holds a join while a dead owner's lease runs out. */
const hedgeMs = 4_000;
/** The longest that a timer can be set for. It is for the heartbeat to say when an answer will not come. */
const neverMs = 2 ** 31 - 1;

export interface Listeners {
  /** The state as it is on joining. */
  opened?(state: RoomState): void;
  /** The state is as the entry left it. */
  entry(entry: LogEntry, state: RoomState): void;
  attendance(attendance: RoomMessages["attendance"]): void;
  ping(ping: RoomMessages["ping"]): void;
}

/** A socket that the room has accepted, and that has been sent nothing yet. */
interface Handshake {
  member: Member;
  room: Room<unknown, RoomState>;
  roundTripMs: number;
}

/** One socket to a room, from its first state until it closes. It never reconnects; its owner opens another. */
export class RoomSocket {
  readonly member: Member;
  /** Settles with the close code. */
  readonly closed: Promise<number | undefined>;
  readonly #room: Room<unknown, RoomState>;
  readonly #heartbeat: Heartbeat;
  readonly #unanswered = new Set<(answer: Refusal) => void>();
  #markClosed: (code?: number) => void = () => {};

  static async open(api: RoomApi, listeners: Listeners): Promise<RoomSocket | Refusal> {
    const handshake = await hedgedHandshake(api);
    return isRefusal(handshake) ? handshake : new RoomSocket(handshake, listeners).#untilFirstState(listeners);
  }

  private constructor({ member, room, roundTripMs }: Handshake, listeners: Listeners) {
    const heartbeat = new Heartbeat(
      roundTripMs,
      (onPong) => room.ping(onPong),
      () => this.close(),
    );
    this.member = member;
    this.#room = room;
    this.#heartbeat = heartbeat;
    room.onStateChange(() => heartbeat.hear());
    room.onMessage(incoming, (bytes: number) => heartbeat.hear(bytes));
    this.#listen("entry", (entry) => listeners.entry(entry, room.state));
    this.#listen("attendance", listeners.attendance);
    this.#listen("ping", listeners.ping);
    this.closed = new Promise<number | undefined>((resolve) => {
      this.#markClosed = resolve;
    }).finally(() => heartbeat.stop());
    room.onLeave(this.#markClosed);
  }

  get state(): RoomState {
    return this.#room.state;
  }

  /** `unavailable` means that the outcome is unknown. */
  command(command: Command): Promise<Answer | Refusal> {
    const text = JSON.stringify(command);
    return new Promise((resolve) => {
      this.#unanswered.add(resolve);
      this.#heartbeat
        .awaiting(this.#room.request<string, Answer | Refusal>("command", text, { timeout: neverMs }), text.length)
        .then(resolve, () => resolve(unreachable))
        .finally(() => this.#unanswered.delete(resolve));
    });
  }

  ping(ping: Pick<RoomMessages["ping"], "scene" | "at">): void {
    this.#room.send("ping", ping);
  }

  close(): void {
    this.#markClosed();
    for (const resolve of this.#unanswered) resolve(unreachable);
    hangUp(this.#room);
  }

  #listen<Type extends keyof RoomMessages>(type: Type, listener: (message: RoomMessages[Type]) => void): void {
    this.#room.onMessage(type, (message: RoomMessages[Type]) => {
      this.#heartbeat.hear();
      listener(message);
    });
  }

  #untilFirstState({ opened }: Listeners): Promise<RoomSocket | Refusal> {
    return this.#heartbeat.awaiting(
      new Promise((resolve) => {
        this.#room.onStateChange.once((state) => {
          opened?.(state);
          resolve(this);
        });
        void this.closed.then(() => resolve(unreachable));
      }),
    );
  }
}

/**
 * A call or a socket that lands on a frozen server is never answered, so a slow attempt gets a rival.
 * The race ends before any download begins, or the two would share a link that is merely slow.
 */
async function hedgedHandshake(api: RoomApi): Promise<Handshake | Refusal> {
  const race = new AbortController();
  const timers: ReturnType<typeof setTimeout>[] = [];
  const winner = await new Promise<Handshake | Refusal>((resolve) => {
    const attempt = async (): Promise<void> => {
      const result = await shakeHands(api, race.signal);
      if (race.signal.aborted && !isRefusal(result)) hangUp(result.room);
      race.abort();
      resolve(result);
    };
    void attempt();
    timers.push(
      setTimeout(attempt, hedgeMs),
      setTimeout(() => resolve(unreachable), patienceMs),
    );
  });
  race.abort();
  for (const timer of timers) clearTimeout(timer);
  return winner;
}

async function shakeHands(api: RoomApi, signal: AbortSignal): Promise<Handshake | Refusal> {
  const answer = await api.join();
  if (isRefusal(answer)) return answer;
  if (signal.aborted) return unreachable;
  const start = performance.now();
  try {
    // The state's classes come in the handshake, so the fields that a newer server adds are decoded and left unread.
    const room = await new Client(new URL(api.url).origin).consumeSeatReservation<RoomState>(answer.reservation);
    // Colyseus would return only to the same process, and without checking the token again.
    room.reconnection.enabled = false;
    // One to connect, and one to upgrade.
    return { member: answer.member, room, roundTripMs: (performance.now() - start) / 2 };
  } catch {
    return unreachable;
  }
}

function hangUp(room: Room<unknown, RoomState>): void {
  room.removeAllListeners();
  room.onMessage("*", () => {});
  room.connection.close(1000);
}
