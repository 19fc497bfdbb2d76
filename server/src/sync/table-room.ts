import { limits } from "@affray/shared/limits";
import { type Answer, pingSchema, revokedCloseCode } from "@affray/shared/protocol/calls";
import { tooLargeCommand } from "@affray/shared/protocol/commands";
import { isRefusal, type Refusal, refuse } from "@affray/shared/refusal";
import { viewerOf, whoKnowsSquare } from "@affray/shared/visibility/audience";
import { CloseCode, Room, ServerError } from "@colyseus/core";
import type { Metrics } from "../metrics.ts";
import type { LiveRoom } from "../rooms/live-room.ts";
import type { RateLimits } from "../rooms/rate-limits.ts";
import { unauthorized, unavailable } from "../rooms/refusals.ts";
import { AttendanceNotices, spectatorsOf } from "./attendance.ts";
import { Audiences } from "./audiences.ts";
import { type Question, socketQuestions } from "./socket-questions.ts";
import type { ClientAuth, TableClient } from "./table-client.ts";
import { cutOff, superviseSending } from "./transport.ts";

export interface TableRoomOptions {
  room: LiveRoom;
  rateLimits: RateLimits;
  metrics: Metrics;
}

export const tooManySpectators = refuse(
  "too-large",
  `A table may have at most ${limits.spectators.toLocaleString("en")} spectators.`,
);

/** The sockets of a live room. It holds no game state, and lasts as long as its room is loaded. */
export class TableRoom extends Room<{ client: TableClient }> {
  declare audiences: Audiences;
  declare private attendance: AttendanceNotices;
  declare private room: LiveRoom;
  declare private rateLimits: RateLimits;
  declare private metrics: Metrics;

  override onCreate({ room, rateLimits, metrics }: TableRoomOptions): void {
    this.metrics = metrics;
    this.room = room;
    this.rateLimits = rateLimits;
    this.audiences = new Audiences(room);
    this.attendance = new AttendanceNotices(room, this.audiences);
    this.autoDispose = false;
    // With no patch rate at all, Colyseus runs a much faster timer for its clock.
    this.patchRate = 60_000;
    // Colyseus sends a joining client no state unless the room has one. The real ones are the audiences'.
    this.state = {};
    this.setSerializer(this.audiences);

    this.onMessage("command", async (client, input: unknown, { id }) => {
      const answer = await this.command(client, input);
      if (id === undefined && isRefusal(answer)) client.send("refusal", answer);
      return answer;
    });
    for (const [type, question] of Object.entries(socketQuestions))
      this.onMessage(type, (client, input: unknown) => this.answer(client, question, input));
    // Clients of version 0.1 send this on joining, and understand `entry` all the same.
    this.onMessage("pack", () => {});
    this.onMessage("ping", (client, input: unknown) => this.relayPing(client, input));
    // Without this, a message of an unknown type would close the socket.
    this.onMessage("*", (client) =>
      client.send(
        "refusal",
        refuse("invalid", 'The messages are "command", "ping", "options", "preview", "log" and "me".'),
      ),
    );

    room.on("access", () => this.enforceAccess());
  }

  checkRoomFor(auth: ClientAuth): Refusal | undefined {
    const isFull = auth.member.role === "spectator" && spectatorsOf(this.room, this.audiences) >= limits.spectators;
    return this.rateLimits.checkSockets(auth) ?? (isFull ? tooManySpectators : undefined);
  }

  override onJoin(client: TableClient, _options: unknown, auth: ClientAuth): void {
    const { member, digest } = auth;
    if (this.room.isClosed || !this.room.admits(digest)) throw new ServerError(revokedCloseCode, "Join again.");
    const refusal = this.checkRoomFor(auth);
    if (refusal) throw new ServerError(CloseCode.WITH_ERROR, refusal.error.message);
    this.rateLimits.holdSocket(auth, client.ref);
    client.ref.once("cut-off", (reason: string) => this.metrics.droppedSockets.inc({ reason }));
    client.ref.on("message", () => {
      if (this.rateLimits.isFlood(client.sessionId)) cutOff(client, "flood");
    });
    superviseSending(client);
    if (member.role !== "gm") client.ref.once("close", this.room.watchers.add());
    this.audiences.add(client, member);
    // While anyone listens for entries, the room is not idle.
    if (!this.room.listeners("entry").includes(this.publish)) this.room.on("entry", this.publish);
    this.attendance.noteMovement(member);
  }

  /** After the answers now on their way, so that a client learns why before its socket closes. */
  closeSoon(): void {
    setImmediate(() => void this.disconnect(CloseCode.SERVER_SHUTDOWN));
  }

  override onLeave(client: TableClient): void {
    this.audiences.remove(client);
    if (this.clients.length === 0) this.room.off("entry", this.publish);
    if (client.auth) this.attendance.noteMovement(client.auth.member);
  }

  private readonly publish: Audiences["publish"] = (entry) => this.audiences.publish(entry);

  private async command({ auth }: TableClient, input: unknown): Promise<Answer | Refusal> {
    if (!auth) throw new Error("A client joins only with a reservation.");
    const refusal = this.rateLimits.command(auth, auth.address);
    if (refusal) return refusal;
    const command = readJson(input);
    return isRefusal(command) ? command : this.rateLimits.withinAllowance(this.room, auth, command.value);
  }

  private async answer({ auth }: TableClient, question: Question, input: unknown): Promise<unknown> {
    if (!auth) throw new Error("A client joins only with a reservation.");
    const { room, rateLimits } = this;
    const refusal = rateLimits.read(auth, auth.address) ?? rateLimits.checkWaitingReads(room, auth.member);
    const asked = refusal ?? readJson(input ?? {});
    if (isRefusal(asked)) return asked;
    return await rateLimits.inTurn(room, auth.member, () => {
      if (room.isClosed) return unavailable;
      return room.admits(auth.digest) ? question(room, auth.member, asked.value) : unauthorized;
    });
  }

  private relayPing({ auth }: TableClient, input: unknown): void {
    const ping = pingSchema.safeParse(input).data;
    if (!ping || !auth || auth.member.role === "spectator" || this.rateLimits.command(auth, auth.address)) return;
    const { member } = auth;
    // The GM's ping under fog, or on a scene being prepared, would show where the GM is looking.
    const visibility =
      member.role === "gm" ? whoKnowsSquare(this.room.checkpoint.state, ping.scene, ping.at) : "everyone";
    const sender = member.role === "gm" ? { seat: null, name: "GM" } : { seat: member.seat, name: member.name };
    for (const client of this.clients) {
      const isTold = client.auth && viewerOf(client.auth.member)(visibility);
      if (isTold) client.send("ping", { ...ping, ...sender });
    }
  }

  private enforceAccess(): void {
    for (const client of this.clients.filter(({ auth }) => !auth || !this.room.admits(auth.digest))) {
      this.audiences.remove(client);
      this.kickClient(client.sessionId, revokedCloseCode);
    }
    this.attendance.tellTable();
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
