import type { Refusal } from "../refusal.ts";
import type { Attendance, Ping } from "./calls.ts";
import type { LogEntry } from "./log.ts";

/** Colyseus's SDK passes quietly over a message that nobody listens for if its type starts like this. */
export const incoming = "__incoming";

/** A frame of this size is announced with `incoming`, and compressed. */
export const largeFrameBytes = 16 * 1024;

/** What a room sends over its socket, besides state patches and the answers to requests. */
export interface RoomMessages {
  /** Follows the patch that it explains. Its `changes` hold only what the state does not: walls and settings. */
  entry: LogEntry;
  attendance: Attendance;
  ping: Ping;
  /** For a command that was sent without asking for an answer. */
  refusal: Refusal;
  /** The size in bytes of a large frame that comes next. A WebSocket shows nothing of one until it has all of it. */
  [incoming]: number;
}
