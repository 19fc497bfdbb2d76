import { limits } from "@affray/shared/limits";
import { type Command, tooLargeCommand } from "@affray/shared/protocol/commands";
import type { LogEntry } from "@affray/shared/protocol/log";
import { isRefusal, type Refusal } from "@affray/shared/refusal";
import { nanoid } from "nanoid";
import type { RoomSocket } from "./room-socket.ts";

/** The socket once there is a live one, or why there will be no more. */
type LiveSocket = () => Promise<RoomSocket | Refusal>;

/** Sends commands in order, each under a key and as often as it takes to learn what became of it. */
export class Outbox {
  readonly #liveSocket: LiveSocket;
  #last: Promise<unknown> = Promise.resolve();

  constructor(liveSocket: LiveSocket) {
    this.#liveSocket = liveSocket;
  }

  send(command: Command): Promise<LogEntry | Refusal> {
    const keyed = { ...command, key: command.key ?? nanoid() };
    if (new TextEncoder().encode(JSON.stringify(keyed)).length > limits.commandBytes) {
      return Promise.resolve(tooLargeCommand);
    }
    const answer = this.#last.then(() => this.#deliver(keyed));
    this.#last = answer;
    return answer;
  }

  async #deliver(command: Command): Promise<LogEntry | Refusal> {
    for (let failures = 0; ; failures++) {
      const socket = await this.#liveSocket();
      if (isRefusal(socket)) return socket;
      const answer = await socket.command(command);
      if (!isRefusal(answer)) return answer.entry;
      // Once an outcome is unknown, only the room's verdict on the command itself settles it.
      const isVerdict = answer.error.code !== "unavailable" && !(failures > 0 && answer.error.code === "rate-limited");
      if (isVerdict) return answer;
      // A table that cannot take commands is not live, and the connection's status must say so.
      if (answer.error.code === "unavailable") socket.close();
      await backOff(failures);
    }
  }
}

/** With jitter, so that a restarted server is not met by every client at once. */
export function backOff(failures: number): Promise<void> {
  const longest = Math.min(1_500, 100 * 2 ** failures);
  return new Promise((resolve) => setTimeout(resolve, longest * (0.5 + Math.random() / 2)));
}
