import { type Entry, senderId } from "@affray/shared/encounter/entry";
import { limits } from "@affray/shared/limits";
import type { Member } from "@affray/shared/protocol/calls";
import type { Client, Serializer } from "@colyseus/core";
import type { LiveRoom } from "../rooms/live-room.ts";
import { streamCount } from "../streams/feed.ts";
import { Gallery } from "./gallery.ts";
import { handshake, Mirror } from "./mirror.ts";
import { sendFrames } from "./outflow.ts";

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

  add(client: Client, member: Member): void {
    const isSpectator = member.role === "spectator";
    const existing = isSpectator ? this.#gallery?.mirror : this.#mirrors.get(senderId(member));
    const mirror = existing ?? new Mirror(member, this.#room.view(member));
    if (isSpectator) this.#gallery ??= new Gallery(mirror);
    else this.#mirrors.set(senderId(member), mirror);
    mirror.clients.add(client);
    this.#mirrorOf.set(client, mirror);
  }

  remove(client: Client): void {
    const mirror = this.#mirrorOf.get(client);
    this.#mirrorOf.delete(client);
    if (!mirror?.clients.delete(client) || mirror.clients.size > 0) return;
    if (mirror === this.#gallery?.mirror) this.#gallery = undefined;
    else this.#mirrors.delete(senderId(mirror.member));
  }

  /** The GM's and the players' clients. */
  atTable(): Client[] {
    return [...this.#mirrors.values()].flatMap(({ clients }) => [...clients]);
  }

  tell(entry: Entry): void {
    for (const mirror of this.#mirrors.values()) sendFrames(mirror.joined(), mirror.advance([entry]));
    this.#gallery?.tell(entry);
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
