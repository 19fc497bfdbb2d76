import type { Attendance, Member } from "@affray/shared/protocol/calls";
import type { LiveRoom } from "../rooms/live-room.ts";
import { returnsOf } from "../rooms/returns.ts";
import type { Audiences } from "./audiences.ts";
import { onStreamsChange, streamCount } from "./feed.ts";

const gatheringMs = 250;

/** A room has no `audiences` until someone has asked for a socket. */
export function attendanceOf(room: LiveRoom, audiences: Audiences | undefined): Attendance {
  const isOnline = (id: string): boolean => audiences?.isOnline(id) ?? false;
  return {
    gmOnline: isOnline("gm"),
    seats: room.access.seats.map(({ id, name }) => ({ seat: id, name, online: isOnline(id) })),
    watched: room.watchers.isWatched,
    spectators: spectatorsOf(room, audiences),
  };
}

/** Only the GM learns who is asking for a seat back. */
export function withReturns(attendance: Attendance, room: LiveRoom, member: Member | undefined): Attendance {
  const returning = member?.role === "gm" ? returnsOf(room).waiting : [];
  return returning.length > 0 ? { ...attendance, returning } : attendance;
}

export function spectatorsOf(room: LiveRoom, audiences: Audiences | undefined): number {
  return (audiences?.spectatorCount ?? 0) + streamCount(room, "spectator");
}

/** Tells the table who is at it, and the GM also who is watching. */
export class AttendanceNotices {
  readonly #room: LiveRoom;
  readonly #audiences: Audiences;
  #told: Attendance | undefined;
  #gathering: NodeJS.Timeout | undefined;

  constructor(room: LiveRoom, audiences: Audiences) {
    this.#room = room;
    this.#audiences = audiences;
    room.watchers.on("change", () => this.#tellGmSoon());
    onStreamsChange(room, () => this.#tellGmSoon());
    returnsOf(room).on("change", () => this.#tellGm(attendanceOf(room, audiences)));
  }

  /** After a member's socket has opened or closed. */
  noteMovement({ role }: Member): void {
    if (role === "spectator") this.#tellGmSoon();
    else this.tellTable();
  }

  tellTable(): void {
    this.#told = attendanceOf(this.#room, this.#audiences);
    for (const client of this.#audiences.atTable())
      client.send("attendance", withReturns(this.#told, this.#room, client.auth?.member));
  }

  /** Spectators arrive by the thousand, so their comings and goings are gathered. */
  #tellGmSoon(): void {
    this.#gathering ??= setTimeout(() => {
      this.#gathering = undefined;
      const now = attendanceOf(this.#room, this.#audiences);
      if (now.watched === this.#told?.watched && now.spectators === this.#told.spectators) return;
      this.#tellGm(now);
    }, gatheringMs).unref();
  }

  #tellGm(now: Attendance): void {
    this.#told = now;
    for (const client of this.#audiences.atTable()) {
      const member = client.auth?.member;
      if (member?.role === "gm") client.send("attendance", withReturns(now, this.#room, member));
    }
  }
}
