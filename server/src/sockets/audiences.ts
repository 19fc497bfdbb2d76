import { type Entry, senderId } from "@affray/shared/encounter/entry";
import { limits } from "@affray/shared/limits";
import type { Member } from "@affray/shared/protocol/calls";
import type { Client, Serializer } from "@colyseus/core";
import type { LiveRoom } from "../rooms/live-room.ts";
import { streamCount } from "../streams/feed.ts";
import { Gallery } from "./gallery.ts";
import { handshake, Mirror } from "./mirror.ts";
import { holdBriefly } from "./outflow.ts";
import { News } from "./telling.ts";
import type { Visitor } from "./visitor.ts";

/** A very large entry is sent to a few audiences at a time, so that other rooms get their turns in between. */
const sliceMs = 10;

/** A room's connected audiences, each with its mirror. To Colyseus it is the room's serializer. */
export class Audiences implements Serializer<unknown> {
  readonly id = "schema";
  readonly #room: LiveRoom;
  /** The GM's and the seats'. */
  readonly #mirrors = new Map<string, Mirror>();
  readonly #mirrorOf = new Map<Client, Mirror>();
  #gallery: Gallery | undefined;

  constructor(room: LiveRoom) {
    this.#room = room;
  }

  get spectatorCount(): number {
    return this.#gallery?.mirror.clients.size ?? 0;
  }

  get isGalleryFull(): boolean {
    return this.spectatorCount + streamCount(this.#room, "spectator") >= limits.spectators;
  }

  /** `audience` is a seat, or "gm". */
  isOnline(audience: string): boolean {
    return this.#mirrors.has(audience);
  }

  add(client: Visitor, member: Member): void {
    const isSpectator = member.role === "spectator";
    const existing = isSpectator ? this.#gallery?.mirror : this.#mirrors.get(senderId(member));
    const mirror = existing ?? new Mirror(member, this.#room.view(member));
    if (isSpectator) this.#gallery ??= new Gallery(mirror);
    else this.#mirrors.set(senderId(member), mirror);
    mirror.clients.add(client);
    this.#mirrorOf.set(client, mirror);
  }

  remove(client: Visitor): void {
    const mirror = this.#mirrorOf.get(client);
    this.#mirrorOf.delete(client);
    if (!mirror?.clients.delete(client) || mirror.clients.size > 0) return;
    if (mirror === this.#gallery?.mirror) this.#gallery = undefined;
    else this.#mirrors.delete(senderId(mirror.member));
  }

  /** The GM's and the players' clients. */
  atTable(): Visitor[] {
    return [...this.#mirrors.values()].flatMap(({ clients }) => [...clients]);
  }

  tell(entry: Entry): void {
    const news = new News(entry);
    for (const mirror of this.#mirrors.values()) mirror.hear(news);
    // Not even the timing of the spectators' next update may depend on what they did not see.
    if (entry.showing.heading.public) this.#gallery?.hear(news);
    const senders = this.#mirrors.get(entry.sender);
    for (const client of senders?.clients ?? []) holdBriefly(client);
    // The sender first, so that however large the entry is, its answer follows its patch.
    if (senders) deliver(senders);
    this.#deliverToAll();
  }

  #deliverToAll(): void {
    const deadline = performance.now() + sliceMs;
    for (const mirror of this.#mirrors.values()) {
      if (!mirror.isBehind) continue;
      if (performance.now() > deadline) return void setImmediate(() => this.#deliverToAll());
      deliver(mirror);
    }
  }

  handshake(): Uint8Array {
    return handshake;
  }

  getFullState(client?: Client): Uint8Array {
    return (client && this.#mirrorOf.get(client)?.fullState()) ?? new Uint8Array();
  }

  /** Patches go out in `tell`, as soon as their entry is stored, and not on Colyseus's timer. */
  applyPatches(): boolean {
    return false;
  }

  reset(): void {}
}

function deliver(mirror: Mirror): void {
  const bulletin = mirror.catchUp();
  if (bulletin) for (const client of mirror.joined()) bulletin.sendTo(client);
}
