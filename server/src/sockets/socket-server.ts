import type { Server as HttpServer } from "node:http";
import { limits } from "@affray/shared/limits";
import type { Attendance, JoinAnswer } from "@affray/shared/protocol/calls";
import type { Refusal } from "@affray/shared/refusal";
import { type IRoomCache, matchMaker, Server } from "@colyseus/core";
import { WebSocketTransport } from "@colyseus/ws-transport";
import type { Logger } from "pino";
import type { LiveRoom } from "../rooms/live-room.ts";
import type { RateLimits } from "../rooms/rate-limits.ts";
import { unavailable } from "../rooms/refusals.ts";
import { attendanceOf, galleryFull, TableRoom, type TableRoomOptions, type Ticket } from "./table-room.ts";

const roomName = "table";

interface Shell {
  listing: IRoomCache;
  sockets: TableRoom;
}

/**
 * Colyseus on a port that Fastify owns. Its own `listen` would answer every HTTP request and open public
 * matchmaking routes, so it is never called: the only way in is a reservation from our join call.
 */
export class SocketServer extends Server {
  readonly #rateLimits: RateLimits;
  readonly #shells = new WeakMap<LiveRoom, Promise<Shell>>();

  constructor(rateLimits: RateLimits, logger: Logger) {
    const transport = new WebSocketTransport({ noServer: true, maxPayload: limits.frameBytes });
    // Its graceful shutdown would stop the whole server on any uncaught exception.
    super({ transport, gracefullyShutdown: false, greet: false, logger: logger.child({ from: "colyseus" }) });
    this.#rateLimits = rateLimits;
    this.define(roomName, TableRoom);
  }

  async serveOn(server: HttpServer, port: number): Promise<void> {
    this.port = port;
    await matchMaker.accept();
    if (this.transport instanceof WebSocketTransport) this.transport.attachToServer(server);
  }

  async reserve(room: LiveRoom, ticket: Ticket): Promise<JoinAnswer | Refusal> {
    if (room.isClosed) return unavailable;
    const shell = this.#shells.get(room) ?? this.#createShell(room);
    this.#shells.set(room, shell);
    const { listing, sockets } = await shell;
    if (ticket.member.role === "spectator" && sockets.audiences.spectatorCount >= limits.spectators) return galleryFull;
    const reservation = await matchMaker.reserveSeatFor(listing, {}, ticket);
    return { member: ticket.member, reservation: { ...reservation, processId: listing.processId } };
  }

  async attendance(room: LiveRoom): Promise<Attendance> {
    const shell = await this.#shells.get(room);
    return attendanceOf(room, (audience) => shell?.sockets.audiences.isOnline(audience) ?? false);
  }

  async #createShell(room: LiveRoom): Promise<Shell> {
    const options: TableRoomOptions = { room, rateLimits: this.#rateLimits };
    // `createRoom` might choose another process, and the sockets must be where the live room is.
    const listing = await matchMaker.handleCreateRoom(roomName, options);
    const sockets = matchMaker.getLocalRoomById(listing.roomId);
    if (!(sockets instanceof TableRoom)) throw new Error("The room closed while its sockets were being set up.");
    return { listing, sockets };
  }
}
