import type { Member } from "@affray/shared/protocol/calls";
import { RoomState } from "@affray/shared/protocol/room-state";
import type { View } from "@affray/shared/protocol/view";
import { ClientState } from "@colyseus/core";
import { Encoder, Reflection } from "@colyseus/schema";
import { Bulletin } from "./bulletin.ts";
import { StateTree } from "./state-tree.ts";
import type { News, Telling } from "./telling.ts";
import { writeChange, writeView } from "./view-writer.ts";
import type { Visitor } from "./visitor.ts";

/** The description of the state's classes, for clients that do not have them built in. */
export const handshake: Uint8Array = Reflection.encode(new Encoder(new RoomState()));

/**
 * One audience's view as a schema tree of its own. Colyseus's StateView would filter a shared tree, but its
 * reference ids skip over what is hidden, and a hidden change sends everyone an empty patch.
 */
export class Mirror {
  readonly member: Member;
  readonly clients = new Set<Visitor>();
  readonly #waiting: News[] = [];
  readonly #tree = new StateTree<RoomState>(RoomState);

  constructor(member: Member, view: View) {
    this.member = member;
    writeView(this.#tree.root, view);
  }

  /** A client still joining will be sent the full state instead of patches. */
  joined(): Visitor[] {
    return [...this.clients].filter(({ state }) => state === ClientState.JOINED);
  }

  fullState(): Uint8Array {
    return this.#tree.fullState();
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
      if (telling) tellings.push(telling);
    }
    if (tellings.length === 0) return undefined;
    const patch = this.#tree.patchOf((room) => {
      for (const { seen } of tellings) {
        room.set("seq", seen.seq);
        for (const change of seen.changes) writeChange(room, change);
      }
    });
    return new Bulletin(patch, tellings);
  }
}
