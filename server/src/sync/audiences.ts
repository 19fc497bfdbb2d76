import { type Entry, senderId } from "@affray/shared/engine/entry";
import type { Member } from "@affray/shared/protocol/calls";
import { RoomState } from "@affray/shared/protocol/room-state";
import type { Client, Serializer } from "@colyseus/core";
import { Encoder, Reflection } from "@colyseus/schema";
import type { LiveRoom } from "../rooms/live-room.ts";
import { AudienceState } from "./audience-state.ts";
import { PendingEntry } from "./pending-entry.ts";
import { SpectatorFeed } from "./spectator-feed.ts";
import type { TableClient } from "./table-client.ts";

/** A very large entry is sent to a few audiences at a time, so that other rooms get their turns in between. */
const sliceMs = 10;

/** The description of the state's classes, for clients that do not have them built in. */
const handshake = Reflection.encode(new Encoder(new RoomState()));

/** A room's connected audiences, each with its own state. To Colyseus it is the room's serializer. */
export class Audiences implements Serializer<unknown> {
  readonly id = "schema";
  readonly #room: LiveRoom;
  /** The GM's and the seats'. */
  readonly #atTable = new Map<string, AudienceState>();
  readonly #audienceOf = new Map<Client, AudienceState>();
  #spectators: SpectatorFeed | undefined;

  constructor(room: LiveRoom) {
    this.#room = room;
  }

  get spectatorCount(): number {
    return this.#spectators?.audience.clients.size ?? 0;
  }

  /** `id` is a seat, or "gm". */
  isOnline(id: string): boolean {
    return this.#atTable.has(id);
  }

  add(client: TableClient, member: Member): void {
    const isSpectator = member.role === "spectator";
    const existing = isSpectator ? this.#spectators?.audience : this.#atTable.get(senderId(member));
    const audience = existing ?? new AudienceState(member, this.#room.view(member));
    if (isSpectator) this.#spectators ??= new SpectatorFeed(audience);
    else this.#atTable.set(senderId(member), audience);
    audience.clients.add(client);
    this.#audienceOf.set(client, audience);
  }

  remove(client: TableClient): void {
    const audience = this.#audienceOf.get(client);
    this.#audienceOf.delete(client);
    if (!audience?.clients.delete(client) || audience.clients.size > 0) return;
    if (audience === this.#spectators?.audience) this.#spectators = undefined;
    else this.#atTable.delete(senderId(audience.member));
  }

  /** The GM's and the players' clients. */
  atTable(): TableClient[] {
    return [...this.#atTable.values()].flatMap(({ clients }) => [...clients]);
  }

  publish(entry: Entry): void {
    const pending = new PendingEntry(entry);
    for (const audience of this.#atTable.values()) audience.enqueue(pending);
    // Not even the timing of the spectators' next update may depend on what they did not see.
    if (entry.projection.heading.public) this.#spectators?.enqueue(pending);
    // The sender first, so that however large the entry is, its answer follows its patch.
    const sender = this.#atTable.get(entry.sender);
    if (sender) deliver(sender);
    this.#deliverToAll();
  }

  #deliverToAll(): void {
    const deadline = performance.now() + sliceMs;
    for (const audience of this.#atTable.values()) {
      if (!audience.isBehind) continue;
      if (performance.now() > deadline) return void setImmediate(() => this.#deliverToAll());
      deliver(audience);
    }
  }

  handshake(): Uint8Array {
    return handshake;
  }

  getFullState(client?: Client): Uint8Array {
    return (client && this.#audienceOf.get(client)?.fullState()) ?? new Uint8Array();
  }

  /** Patches go out in `publish`, as soon as their entry is stored, and not on Colyseus's timer. */
  applyPatches(): boolean {
    return false;
  }

  reset(): void {}
}

function deliver(audience: AudienceState): void {
  const frames = audience.catchUp();
  for (const client of audience.joined()) for (const frame of frames) client.raw(frame);
}
