import type { Member } from "@affray/shared/protocol/calls";
import { RoomState } from "@affray/shared/protocol/room-state";
import type { View } from "@affray/shared/protocol/view";
import { ClientState, Protocol } from "@colyseus/core";
import { Encoder, Reflection } from "@colyseus/schema";
import { Bulletin } from "./bulletin.ts";
import type { News, Telling } from "./telling.ts";
import { treeOf, writeChange } from "./view-writer.ts";
import type { Visitor } from "./visitor.ts";

/** The description of the state's classes, for clients that do not have them built in. */
export const handshake: Uint8Array = Reflection.encode(new Encoder(new RoomState()));

// Every encoder writes into this one buffer, which holds the largest state that the limits allow, and what it wrote
// is copied out at once. Pages that are never written take no memory. The encoders' own buffers are never used.
const scratch = Buffer.allocUnsafeSlow(128 * 1024 * 1024);
Encoder.BUFFER_SIZE = 256;

/**
 * One audience's view as a schema tree of its own. Colyseus's StateView would filter a shared tree, but its
 * reference ids skip over what is hidden, and a hidden change sends everyone an empty patch.
 */
export class Mirror {
  readonly member: Member;
  readonly clients = new Set<Visitor>();
  readonly #waiting: News[] = [];
  readonly #tree: RoomState;
  readonly #encoder: Encoder<RoomState>;

  constructor(member: Member, view: View) {
    this.member = member;
    this.#tree = treeOf(view);
    this.#encoder = new Encoder(this.#tree);
    this.#encoder.discardChanges();
  }

  /** A client still joining will be sent the full state instead of patches. */
  joined(): Visitor[] {
    return [...this.clients].filter(({ state }) => state === ClientState.JOINED);
  }

  fullState(): Uint8Array {
    scratch[0] = Protocol.ROOM_STATE;
    return Buffer.from(this.#encoder.encodeAll({ offset: 1 }, scratch));
  }

  get isBehind(): boolean {
    return this.#waiting.length > 0;
  }

  hear(news: News): void {
    this.#waiting.push(news);
  }

  /** Takes in what it has heard. There is nothing to send if this audience saw none of it. */
  catchUp(): Bulletin | undefined {
    const tellings: Telling[] = [];
    for (const news of this.#waiting.splice(0)) {
      const telling = news.tellingFor(this.member);
      if (!telling) continue;
      this.#tree.seq = telling.seen.seq;
      for (const change of telling.seen.changes) writeChange(this.#tree, change);
      tellings.push(telling);
    }
    if (tellings.length === 0) return undefined;
    scratch[0] = Protocol.ROOM_STATE_PATCH;
    const patch = Buffer.from(this.#encoder.encode({ offset: 1 }, undefined, scratch));
    this.#encoder.discardChanges();
    return new Bulletin(patch, tellings);
  }
}
