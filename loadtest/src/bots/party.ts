import { isDeepStrictEqual } from "node:util";
import { createRoom, RoomApi } from "@affray/client/connection/http-api";
import { RoomSocket } from "@affray/client/connection/room-socket";
import { type CreatedRoom, createdRoomSchema, type NewRoom } from "@affray/shared/protocol/calls";
import type { Command } from "@affray/shared/protocol/commands";
import type { RoomState } from "@affray/shared/protocol/room-state";
import { readView } from "@affray/shared/protocol/state-mapping";
import { granted, isRefusal, type Refusal } from "@affray/shared/refusal";
import { nanoid } from "nanoid";
import { clientsPerRoom } from "../load/table.ts";
import { until } from "../load/waiting.ts";

/** A new room and its seats, before anyone has connected. */
export class TestRoom {
  readonly origin: string;
  readonly room: CreatedRoom;
  readonly gm: RoomApi;
  readonly seats: { seat: string; token: string }[] = [];

  static async create(origin: string, room: NewRoom, key?: string): Promise<TestRoom> {
    const created = createdRoomSchema.safeParse(granted(await createRoom(origin, room, key))).data;
    if (!created) throw new Error(`${origin} does not answer as an Affray server does.`);
    return new TestRoom(origin, created);
  }

  private constructor(origin: string, room: CreatedRoom) {
    this.origin = origin;
    this.room = room;
    this.gm = this.apiFor(room.tokens.gm);
  }

  /** The same room, once its server has started again on another port. */
  movedTo(origin: string): TestRoom {
    const testRoom = new TestRoom(origin, this.room);
    testRoom.seats.push(...this.seats);
    return testRoom;
  }

  apiFor(token: string): RoomApi {
    return new RoomApi({ origin: this.origin, room: this.room.id, token });
  }

  async seatPlayers(count = clientsPerRoom - 1): Promise<string[]> {
    const invite = this.apiFor(this.room.tokens.invite);
    for (let number = 1; number <= count; number++) {
      this.seats.push(granted(await invite.createSeat(`Player ${number}`)));
    }
    return this.seats.map(({ seat }) => seat);
  }

  async setUp(commands: Command[]): Promise<void> {
    granted(await this.gm.command({ type: "batch", commands }));
  }
}

/** One socket of the SDK. It decodes every patch and entry, and draws nothing. */
export class Guest {
  readonly socket: RoomSocket;
  readonly #api: RoomApi;
  readonly #firstSeq: number;
  #heard = 0;
  #isClosed = false;
  #waiter: { count: number; wake(): void } | undefined;

  static async join(api: RoomApi): Promise<Guest> {
    let guest: Guest | undefined;
    const listeners = { entry: () => guest?.hear(), attendance() {}, ping() {} };
    const socket = await RoomSocket.open(api, listeners);
    // A socket that is turned away gives no reason, but the join call does if the cause is a limit.
    if (isRefusal(socket)) granted(await api.join());
    guest = new Guest(api, granted(socket));
    return guest;
  }

  private constructor(api: RoomApi, socket: RoomSocket) {
    this.socket = socket;
    this.#api = api;
    this.#firstSeq = socket.state.seq;
    void socket.closed.then(() => {
      this.#isClosed = true;
      this.#waiter?.wake();
    });
  }

  /** An entry follows its patch, so by then the state is applied too. */
  untilHeard(count: number): Promise<void> | undefined {
    if (this.#heard >= count || this.#isClosed) return undefined;
    return new Promise((wake) => {
      this.#waiter = { count, wake };
    });
  }

  async verifyCount(played: number): Promise<void> {
    await until(() => this.#heard >= played || this.#isClosed, "A client did not get all its entries.");
    if (this.#isClosed) throw new Error("A client lost its connection.");
    const patched = this.socket.state.seq - this.#firstSeq;
    if (this.#heard === played && patched === played) return;
    throw new Error(`Of ${played} commands, a client got ${this.#heard} entries and the patches of ${patched}.`);
  }

  async verifyState(): Promise<void> {
    const patched: unknown = JSON.parse(JSON.stringify(readView(this.socket.state)));
    if (!isDeepStrictEqual(patched, granted(await this.#api.state()))) {
      throw new Error("A client's patched state differs from the server's view for it.");
    }
  }

  private hear(): void {
    if (++this.#heard === this.#waiter?.count) this.#waiter.wake();
  }
}

/** The GM and the players of one room, each on a socket. All that they play is seen by them all. */
export class Party {
  readonly gm: Guest;
  readonly #players: ReadonlyMap<string | undefined, Guest>;
  #played = 0;

  static async join(testRoom: TestRoom): Promise<Party> {
    const gm = await Guest.join(testRoom.gm);
    const players = new Map<string, Guest>();
    for (const { seat, token } of testRoom.seats) players.set(seat, await Guest.join(testRoom.apiFor(token)));
    return new Party(gm, players);
  }

  private constructor(gm: Guest, players: ReadonlyMap<string, Guest>) {
    this.gm = gm;
    this.#players = players;
  }

  get state(): RoomState {
    return this.gm.socket.state;
  }

  /** With no seat, the GM sends it. */
  async send(command: Command, seat?: string): Promise<Refusal | undefined> {
    const sender = this.#players.get(seat) ?? this.gm;
    const answer = await sender.socket.command({ ...command, key: nanoid() });
    if (isRefusal(answer)) return answer;
    await sender.untilHeard(++this.#played);
    return undefined;
  }

  untilGmIsCurrent(): Promise<void> | undefined {
    return this.gm.untilHeard(this.#played);
  }

  async verify(): Promise<void> {
    for (const guest of [this.gm, ...this.#players.values()]) {
      await guest.verifyCount(this.#played);
      await guest.verifyState();
    }
  }

  leave(): void {
    for (const { socket } of [this.gm, ...this.#players.values()]) socket.close();
  }
}
