import type { Answer, JoinAnswer } from "@affray/shared/protocol/calls";
import type { Command } from "@affray/shared/protocol/commands";
import type { LogEntry } from "@affray/shared/protocol/log";
import type { RoomMessages } from "@affray/shared/protocol/messages";
import { unpackEntry } from "@affray/shared/protocol/packed-entry";
import { RoomState } from "@affray/shared/protocol/room-state";
import type { Refusal } from "@affray/shared/refusal";
import { Client, type Room } from "@colyseus/sdk";
import { unreachable } from "./http-api.ts";

const heartbeatMs = 8_000;
/** A command that takes longer than this sets off a heartbeat at once. */
const suspicionMs = 1_000;
const silenceMs = 2_500;
const openingMs = 10_000;

export type Listeners = {
  [Type in Exclude<keyof RoomMessages, "refusal" | "e">]: (message: RoomMessages[Type]) => void;
};

/** One socket to a room, from its first state until it closes. It never reconnects; its owner opens another. */
export class RoomSocket {
  /** Settles with the close code. */
  readonly closed: Promise<number | undefined>;
  readonly #room: Room<unknown, RoomState>;
  readonly #unanswered = new Set<(answer: Refusal) => void>();
  /** The entries that came while a command was unanswered. Its answer may refer to one by number. */
  #recent: LogEntry[] = [];
  #silence: ReturnType<typeof setTimeout> | undefined;
  #markClosed: (code?: number) => void = () => {};

  static async open(origin: string, { reservation }: JoinAnswer, listeners: Listeners): Promise<RoomSocket | Refusal> {
    const opening = new Client(origin).consumeSeatReservation(reservation, RoomState).then(
      (room) => new RoomSocket(room, listeners).#untilFirstState(),
      () => unreachable,
    );
    return new Promise((resolve) => {
      const timer = setTimeout(() => {
        resolve(unreachable);
        void opening.then((late) => late instanceof RoomSocket && late.close());
      }, openingMs);
      void opening.then(resolve).finally(() => clearTimeout(timer));
    });
  }

  private constructor(room: Room<unknown, RoomState>, listeners: Listeners) {
    this.#room = room;
    // Colyseus would return only to the same process, and without checking the token again.
    room.reconnection.enabled = false;
    room.onMessage("entry", listeners.entry);
    room.onMessage("e", (packed: unknown) => {
      const entry = unpackEntry(packed);
      if (this.#unanswered.size > 0) this.#recent.push(entry);
      listeners.entry(entry);
    });
    room.onMessage("attendance", listeners.attendance);
    room.onMessage("ping", listeners.ping);

    const heartbeat = setInterval(() => this.#checkPulse(), heartbeatMs);
    this.closed = new Promise<number | undefined>((resolve) => {
      this.#markClosed = resolve;
    }).finally(() => {
      clearInterval(heartbeat);
      clearTimeout(this.#silence);
    });
    room.onLeave(this.#markClosed);
  }

  get state(): RoomState {
    return this.#room.state;
  }

  /** `unavailable` means that the outcome is unknown. */
  command(command: Command): Promise<Answer | Refusal> {
    return new Promise((resolve) => {
      const suspicion = setTimeout(() => this.#checkPulse(), suspicionMs);
      this.#unanswered.add(resolve);
      this.#room
        .request<string, Answer | Refusal | number>("command", JSON.stringify(command))
        .then(
          (answer) => resolve(typeof answer === "number" ? this.#answerOf(answer) : answer),
          () => resolve(unreachable),
        )
        .finally(() => {
          clearTimeout(suspicion);
          this.#unanswered.delete(resolve);
          if (this.#unanswered.size === 0) this.#recent = [];
        });
    });
  }

  ping(ping: Omit<RoomMessages["ping"], "name">): void {
    this.#room.send("ping", ping);
  }

  close(): void {
    this.#markClosed();
    for (const resolve of this.#unanswered) resolve(unreachable);
    this.#room.removeAllListeners();
    this.#room.onMessage("*", () => {});
    this.#room.connection.close(1000);
  }

  #answerOf(seq: number): Answer | Refusal {
    const entry = this.#recent.findLast((each) => each.seq === seq);
    return entry ? { entry } : unreachable;
  }

  /** A connection that dies silently, or whose server is frozen, never closes by itself. */
  #checkPulse(): void {
    if (this.#silence || !this.#room.connection.isOpen) return;
    this.#silence = setTimeout(() => this.close(), silenceMs);
    this.#room.ping(() => {
      clearTimeout(this.#silence);
      this.#silence = undefined;
    });
  }

  #untilFirstState(): Promise<RoomSocket | Refusal> {
    return new Promise((resolve) => {
      this.#room.onStateChange.once(() => {
        this.#room.send("pack");
        resolve(this);
      });
      void this.closed.then(() => resolve(unreachable));
    });
  }
}
