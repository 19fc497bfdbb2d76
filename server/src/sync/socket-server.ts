import type { Server as HttpServer } from "node:http";
import type { Attendance, JoinAnswer, Member } from "@affray/shared/protocol/calls";
import type { Refusal } from "@affray/shared/refusal";
import { type IRoomCache, matchMaker, Server, type ServerOptions } from "@colyseus/core";
import type { Logger } from "pino";
import type { LiveRoom } from "../rooms/live-room.ts";
import { unavailable } from "../rooms/refusals.ts";
import { attendanceOf, withReturns } from "./attendance.ts";
import type { ClientAuth } from "./table-client.ts";
import { TableRoom, type TableRoomOptions } from "./table-room.ts";
import { Transport } from "./transport.ts";

const roomName = "table";

interface ListedRoom {
  listing: IRoomCache;
  sockets: TableRoom;
}

/**
 * Colyseus on a port that Fastify owns. Its own `listen` would answer every HTTP request and open public
 * matchmaking routes, so it is never called: the only way in is a reservation from our join call.
 */
export class SocketServer extends Server {
  readonly #shared: Omit<TableRoomOptions, "room">;
  readonly #listed = new WeakMap<LiveRoom, Promise<ListedRoom>>();
  #publicAddress: string | undefined;

  constructor(shared: Omit<TableRoomOptions, "room">, logger: Logger, listing: ServerOptions = {}) {
    const transport = new Transport();
    // Its graceful shutdown would stop the whole server on any uncaught exception.
    super({
      ...listing,
      transport,
      gracefullyShutdown: false,
      greet: false,
      logger: logger.child({ from: "colyseus" }),
    });
    this.#shared = shared;
    this.define(roomName, TableRoom);
  }

  get socketCount(): number {
    return matchMaker.stats.local.ccu;
  }

  /** `publicAddress` is for a cluster, where a socket must reach the very process that owns its room. */
  async serveOn(server: HttpServer, port: number, publicAddress: string | undefined): Promise<void> {
    this.port = port;
    this.#publicAddress = publicAddress;
    if (this.transport instanceof Transport) this.transport.attachToServer(server);
    await matchMaker.accept();
  }

  async reserve(room: LiveRoom, auth: ClientAuth): Promise<JoinAnswer | Refusal> {
    const listed = this.#listed.get(room) ?? this.#createRoom(room);
    this.#listed.set(room, listed);
    const { listing, sockets } = await listed;
    const refusal = room.isClosed ? unavailable : sockets.checkRoomFor(auth);
    if (refusal) return refusal;
    const { name, sessionId, roomId } = await matchMaker.reserveSeatFor(listing, {}, auth);
    const reservation = { name, sessionId, roomId, processId: listing.processId, publicAddress: this.#publicAddress };
    return { member: auth.member, reservation };
  }

  async attendance({ room, member }: { room: LiveRoom; member: Member }): Promise<Attendance> {
    return withReturns(attendanceOf(room, (await this.#listed.get(room))?.sockets.audiences), room, member);
  }

  async spectatorsOnSockets(room: LiveRoom): Promise<number> {
    return (await this.#listed.get(room))?.sockets.audiences.spectatorCount ?? 0;
  }

  async #createRoom(room: LiveRoom): Promise<ListedRoom> {
    const options: TableRoomOptions = { room, ...this.#shared };
    // `createRoom` might choose another process, and the sockets must be where the live room is.
    const listing = await matchMaker.handleCreateRoom(roomName, options);
    const sockets = matchMaker.getLocalRoomById(listing.roomId);
    if (!(sockets instanceof TableRoom)) throw new Error("The room closed while its sockets were being set up.");
    if (room.isClosed) sockets.closeSoon();
    else room.once("closed", () => sockets.closeSoon());
    return { listing, sockets };
  }
}
