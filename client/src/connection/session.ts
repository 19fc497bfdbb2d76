import type { Attendance, Ping } from "@affray/shared/protocol/calls";
import type { LogEntry } from "@affray/shared/protocol/log";
import { readView } from "@affray/shared/protocol/state-mapping";
import type { View } from "@affray/shared/protocol/view";
import { isRefusal, type Refusal } from "@affray/shared/refusal";
import type { RoomApi } from "./http-api.ts";
import { fetchBacklog, type Replica } from "./replica.ts";
import { RoomSocket } from "./room-socket.ts";
import { unreachable } from "./transfer.ts";

/** One successful joining of the room. */
export interface Session {
  socket: RoomSocket;
  /** The table before the first entry in the inbox. */
  start: Replica;
  inbox: Inbox;
}

/** What has arrived and nobody has dealt with yet. */
interface Inbox {
  /** An entry from the socket lacks the changes that its patch made, so it comes with the view that it left. */
  entries: { entry: LogEntry; view?: View }[];
  attendance: Attendance;
  onMail(): void;
  onPing(ping: Ping): void;
}

/** `known` is what an earlier session had come to. */
export async function openSession(api: RoomApi, known?: Replica): Promise<Session | Refusal> {
  const attendance = { gmOnline: false, seats: [], watched: false, spectators: 0 };
  const inbox: Inbox = { entries: [], attendance, onMail() {}, onPing() {} };
  let first: View | undefined;
  let latest: View | undefined;
  const socket = await RoomSocket.open(api, {
    opened(state) {
      first = readView(state, known?.view);
    },
    entry(entry, state) {
      latest = readView(state, latest ?? first);
      inbox.entries.push({ entry, view: latest });
      inbox.onMail();
    },
    attendance(attendance) {
      inbox.attendance = attendance;
      inbox.onMail();
    },
    ping: (ping) => inbox.onPing(ping),
  });
  if (isRefusal(socket)) return socket;

  const backlog = first ? await fetchBacklog(api, known, first) : unreachable;
  if (isRefusal(backlog)) {
    socket.close();
    return backlog;
  }
  const missed = backlog.missed.map((entry) => ({ entry, ...(entry.seq === first?.seq && { view: first }) }));
  inbox.entries = [...missed, ...inbox.entries];
  return { socket, start: backlog.replica, inbox };
}
