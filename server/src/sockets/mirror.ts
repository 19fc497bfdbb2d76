import { type Entry, logEntryFor } from "@affray/shared/encounter/entry";
import type { Member } from "@affray/shared/protocol/calls";
import { RoomState } from "@affray/shared/protocol/room-state";
import type { View } from "@affray/shared/protocol/view";
import { type Client, ClientState, getMessageBytes, Protocol } from "@colyseus/core";
import { Encoder, Reflection } from "@colyseus/schema";
import { treeOf, writeChange } from "./view-writer.ts";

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
  readonly clients = new Set<Client>();
  readonly #tree: RoomState;
  readonly #encoder: Encoder<RoomState>;

  constructor(member: Member, view: View) {
    this.member = member;
    this.#tree = treeOf(view);
    this.#encoder = new Encoder(this.#tree);
    this.#encoder.discardChanges();
  }

  /** A client still joining will be sent the full state instead of patches. */
  joined(): Client[] {
    return [...this.clients].filter(({ state }) => state === ClientState.JOINED);
  }

  fullState(): Uint8Array {
    scratch[0] = Protocol.ROOM_STATE;
    return Buffer.from(this.#encoder.encodeAll({ offset: 1 }, scratch));
  }

  /** Takes in entries, and gives the frames that tell of them: none, if this audience saw nothing. */
  advance(entries: readonly Entry[]): Uint8Array[] {
    const messages = entries.flatMap((entry) => {
      const seen = logEntryFor(entry, this.member);
      if (!seen) return [];
      this.#tree.seq = seen.seq;
      const changes = seen.changes.filter((change) => !writeChange(this.#tree, change));
      return [getMessageBytes.raw(Protocol.ROOM_DATA, "entry", { ...seen, changes })];
    });
    if (messages.length === 0) return [];
    scratch[0] = Protocol.ROOM_STATE_PATCH;
    const patch = Buffer.from(this.#encoder.encode({ offset: 1 }, undefined, scratch));
    this.#encoder.discardChanges();
    return [patch, ...messages];
  }
}
