import type { Member } from "@affray/shared/protocol/calls";
import { RoomState } from "@affray/shared/protocol/room-state";
import { writeEntry, writeView } from "@affray/shared/protocol/state-mapping";
import type { View } from "@affray/shared/protocol/view";
import { ClientState, Protocol } from "@colyseus/core";
import { Encoder } from "@colyseus/schema";
import type { PendingEntry } from "./pending-entry.ts";
import type { TableClient } from "./table-client.ts";

/** One for all encoders, which warn when they outgrow theirs. Only the part that has been written takes up memory. */
const encodingBuffer = Buffer.allocUnsafeSlow(64 * 2 ** 20);

/**
 * One audience's view as a schema tree of its own. Colyseus's StateView would filter a shared tree, but its
 * reference ids skip over what is hidden, and a hidden change sends everyone an empty patch.
 */
export class AudienceState {
  readonly member: Member;
  readonly clients = new Set<TableClient>();
  readonly #waiting: PendingEntry[] = [];
  readonly #encoder = new Encoder(new RoomState());

  constructor(member: Member, view: View) {
    this.member = member;
    this.#encoder.sharedBuffer = encodingBuffer;
    writeView(this.#encoder.state, view);
    this.#encoder.discardChanges();
  }

  /** A client still joining will be sent the full state instead of patches. */
  joined(): TableClient[] {
    return [...this.clients].filter(({ state }) => state === ClientState.JOINED);
  }

  fullState(): Uint8Array {
    return frameOf(Protocol.ROOM_STATE, this.#encoder.encodeAll({ offset: 1 }));
  }

  get isBehind(): boolean {
    return this.#waiting.length > 0;
  }

  enqueue(entry: PendingEntry): void {
    this.#waiting.push(entry);
  }

  /** Applies the waiting entries, and gives the frames to send: for each that this audience saw, a patch and then it. */
  catchUp(): Uint8Array[] {
    return this.#waiting.splice(0).flatMap((pending) => {
      const encoded = pending.encodedFor(this.member);
      if (!encoded) return [];
      writeEntry(this.#encoder.state, encoded.seen);
      const patch = frameOf(Protocol.ROOM_STATE_PATCH, this.#encoder.encode({ offset: 1 }));
      this.#encoder.discardChanges();
      return [patch, encoded.frame];
    });
  }
}

/** A copy, since the next encoding overwrites this one. The first byte was left free for the code. */
function frameOf(code: number, encoded: Uint8Array): Uint8Array {
  const frame = Buffer.from(encoded);
  frame[0] = code;
  return frame;
}
