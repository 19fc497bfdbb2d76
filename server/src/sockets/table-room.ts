import { viewerOf, whoSeesSquare } from "@affray/shared/encounter/audience";
import { limits } from "@affray/shared/limits";
import { type Answer, type Attendance, pingSchema, revokedCloseCode } from "@affray/shared/protocol/calls";
import { tooLargeCommand } from "@affray/shared/protocol/commands";
import { RoomState } from "@affray/shared/protocol/room-state";
import { isRefusal, type Refusal, refuse } from "@affray/shared/refusal";
import { CloseCode, Room, ServerError } from "@colyseus/core";
import type { Metrics } from "../metrics.ts";
import type { LiveRoom } from "../rooms/live-room.ts";
import type { RateLimits } from "../rooms/rate-limits.ts";
import { Audiences } from "./audiences.ts";
import { cutOff, isSlow } from "./outflow.ts";
import type { Ticket, Visitor } from "./visitor.ts";

export interface TableRoomOptions {
  room: LiveRoom;
  rateLimits: RateLimits;
  metrics: Metrics;
}

export const galleryFull = refuse(
  "too-large",
  `A table may have at most ${limits.spectators.toLocaleString("en")} spectators.`,
);

export function attendanceOf({ access }: LiveRoom, isOnline: (audience: string) => boolean): Attendance {
  return {
    gmOnline: isOnline("gm"),
    seats: access.seats.map(({ id, name }) => ({ seat: id, name, online: isOnline(id) })),
  };
}

/** The sockets of a live room. It holds no game state, and lasts as long as its room is loaded. */
export class TableRoom extends Room<{ client: Visitor }> {
  declare audiences: Audiences;
  declare private room: LiveRoom;
  declare private rateLimits: RateLimits;
  declare private metrics: Metrics;

  override onCreate({ room, rateLimits, metrics }: TableRoomOptions): void {
    this.metrics = metrics;
    this.room = room;
    this.rateLimits = rateLimits;
    this.audiences = new Audiences(room);
    this.autoDispose = false;
    // With no patch rate at all, Colyseus runs a much faster timer for its clock.
    this.patchRate = 60_000;
    // Colyseus sends a joining client no state unless the room has one, and setting one replaces the serializer.
    this.state = new RoomState();
    this.setSerializer(this.audiences);

    this.onMessage("command", async (client, input: unknown, { id }) => {
      const sentBefore = client.userData?.lastSent;
      const answer = await this.command(client, input);
      if (id === undefined && isRefusal(answer)) client.send("refusal", answer);
      // A client that asked for packed entries is not sent the same one twice.
      const lastSent = client.userData?.lastSent;
      const isJustSent = !isRefusal(answer) && answer.entry.seq === lastSent && lastSent !== sentBefore;
      return isJustSent ? answer.entry.seq : answer;
    });
    this.onMessage("pack", (client) => {
      client.userData ??= {};
    });
    this.onMessage("ping", (client, input: unknown) => this.relayPing(client, input));
    // Without this, a message of an unknown type would close the socket.
    this.onMessage("*", (client) =>
      client.send("refusal", refuse("invalid", 'The messages are "command", "ping" and "pack".')),
    );

    room.on("access", () => this.enforceAccess());
  }

  checkRoomFor({ member, address }: Ticket): Refusal | undefined {
    const isFull = member.role === "spectator" && this.audiences.isGalleryFull;
    return this.rateLimits.checkSockets(address) ?? (isFull ? galleryFull : undefined);
  }

  override onJoin(client: Visitor, _options: unknown, ticket: Ticket): void {
    const { member, digest, address } = ticket;
    if (this.room.isClosed || !this.room.admits(digest)) throw new ServerError(revokedCloseCode, "Join again.");
    const refusal = this.checkRoomFor(ticket);
    if (refusal) throw new ServerError(CloseCode.WITH_ERROR, refusal.error.message);
    this.rateLimits.holdSocket(address, client.ref);
    client.ref.once("cut-off", (reason: string) => this.metrics.droppedSockets.inc({ reason }));
    client.ref.on("message", () => {
      if (this.rateLimits.isFlood(client.sessionId)) cutOff(client, "flood");
      else if (isSlow(client)) cutOff(client, "slow");
    });
    this.audiences.add(client, member);
    // While anyone listens for entries, the room is not idle.
    if (!this.room.listeners("entry").includes(this.tell)) this.room.on("entry", this.tell);
    if (member.role !== "spectator") this.announceAttendance();
  }

  /** After the answers now on their way, so that a client learns why before its socket closes. */
  closeSoon(): void {
    setImmediate(() => void this.disconnect(CloseCode.SERVER_SHUTDOWN));
  }

  override onLeave(client: Visitor): void {
    this.audiences.remove(client);
    if (this.clients.length === 0) this.room.off("entry", this.tell);
    if (client.auth?.member.role !== "spectator") this.announceAttendance();
  }

  private readonly tell: Audiences["tell"] = (entry) => this.audiences.tell(entry);

  private async command({ auth: ticket }: Visitor, input: unknown): Promise<Answer | Refusal> {
    if (!ticket) throw new Error("A client joins only with a ticket.");
    const refusal = this.rateLimits.command(ticket, ticket.address);
    if (refusal) return refusal;
    const command = readJson(input);
    return isRefusal(command) ? command : this.room.command(ticket, command.value);
  }

  private relayPing({ auth: ticket }: Visitor, input: unknown): void {
    const ping = pingSchema.safeParse(input).data;
    if (!ping || !ticket || ticket.member.role === "spectator" || this.rateLimits.command(ticket, ticket.address))
      return;
    const { member } = ticket;
    // The GM's ping under fog, or on a scene being prepared, would show where the GM is looking.
    const circle = member.role === "gm" ? whoSeesSquare(this.room.position.state, ping.scene, ping.at) : "everyone";
    for (const client of this.clients) {
      const isTold = client.auth && viewerOf(client.auth.member)(circle);
      if (isTold) client.send("ping", { ...ping, name: member.role === "gm" ? "GM" : member.name });
    }
  }

  private enforceAccess(): void {
    for (const client of this.clients.filter(({ auth }) => !auth || !this.room.admits(auth.digest))) {
      this.audiences.remove(client);
      this.kickClient(client.sessionId, revokedCloseCode);
    }
    this.announceAttendance();
  }

  private announceAttendance(): void {
    const attendance = attendanceOf(this.room, (audience) => this.audiences.isOnline(audience));
    for (const client of this.audiences.atTable()) client.send("attendance", attendance);
  }
}

/** A command is JSON text or a value. MessagePack can carry what JSON cannot, so a value goes through JSON too. */
function readJson(input: unknown): { value: unknown } | Refusal {
  try {
    const text = typeof input === "string" ? input : JSON.stringify(input);
    return Buffer.byteLength(text) > limits.commandBytes ? tooLargeCommand : { value: JSON.parse(text) };
  } catch {
    return refuse("invalid", "A command must be plain JSON.");
  }
}
