import type { Refusal } from "../refusal.ts";
import type { Attendance, Ping } from "./calls.ts";
import type { LogEntry } from "./log.ts";

/** What a room sends over its socket, besides state patches and the answers to requests. */
export interface RoomMessages {
  /** Follows the patch that it explains. Its `changes` hold only what the state does not: walls and settings. */
  entry: LogEntry;
  /** `entry`, packed, for a client that has sent `pack`. */
  e: unknown;
  attendance: Attendance;
  ping: Ping;
  /** For a command that was sent without asking for an answer. */
  refusal: Refusal;
}
