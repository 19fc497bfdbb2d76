import { EventEmitter } from "node:events";
import type { ServerResponse } from "node:http";
import { setImmediate as nextTurn } from "node:timers/promises";
import { type Entry, logEntryFor, senderId } from "@affray/shared/engine/entry";
import type { Auth, LiveRoom } from "../rooms/live-room.ts";
import type { RateLimits } from "../rooms/rate-limits.ts";
import { EntryStream, type Frame, frameOf, type StreamQuery } from "./entry-stream.ts";

const sliceSize = 25;
const feeds = new WeakMap<LiveRoom, Feed>();

function feedOf(room: LiveRoom): Feed {
  const feed = feeds.get(room) ?? new Feed(room);
  feeds.set(room, feed);
  return feed;
}

/** Calls the listener whenever a stream has opened or closed. */
export function onStreamsChange(room: LiveRoom, listener: () => void): void {
  feedOf(room).on("change", listener);
}

/** How many streams an audience has open. `audience` is a seat, "gm" or "spectator". */
export function streamCount(room: LiveRoom, audience: string): number {
  return feeds.get(room)?.audiences.get(audience)?.streams.size ?? 0;
}

/** Writes a member's entries after `after` to the response, for as long as its token and its room last. */
export function openStream(
  room: LiveRoom,
  auth: Auth,
  query: StreamQuery,
  response: ServerResponse,
  rateLimits: RateLimits,
): Promise<void> {
  const feed = feedOf(room);
  const stream = new EntryStream(response, auth, query);
  feed.add(stream);
  response.once("close", () => feed.remove(stream));
  if (auth.member.role !== "gm") response.once("close", room.watchers.add());
  return stream.catchUp(room, rateLimits).catch((error: unknown) => {
    stream.end();
    if (!room.isClosed) throw error;
  });
}

interface Audience {
  member: Auth["member"];
  streams: Set<EntryStream>;
  sending: Promise<void>;
}

/** A room's streams. An entry is put into words once for each audience, and waits for no other audience. */
class Feed extends EventEmitter<{ change: [] }> {
  readonly audiences = new Map<string, Audience>();
  readonly #room: LiveRoom;

  constructor(room: LiveRoom) {
    super();
    this.#room = room;
    room.on("access", () => this.#endWhere(({ digest }) => !room.admits(digest)));
    room.once("closed", () => this.#endWhere(() => true));
  }

  add(stream: EntryStream): void {
    // While anyone listens for entries, the room is not idle.
    if (this.audiences.size === 0) this.#room.on("entry", this.#tell);
    const { member } = stream.auth;
    const audience = this.audiences.get(senderId(member)) ?? { member, streams: new Set(), sending: Promise.resolve() };
    this.audiences.set(senderId(member), audience);
    audience.streams.add(stream);
    this.emit("change");
  }

  remove(stream: EntryStream): void {
    const id = senderId(stream.auth.member);
    const streams = this.audiences.get(id)?.streams;
    streams?.delete(stream);
    if (streams?.size === 0) this.audiences.delete(id);
    if (this.audiences.size === 0) this.#room.off("entry", this.#tell);
    this.emit("change");
  }

  readonly #tell = (entry: Entry): void => {
    for (const audience of this.audiences.values()) {
      const seen = logEntryFor(entry, audience.member);
      if (!seen) continue;
      audience.sending = audience.sending.then(async () => {
        const frames = new Map<boolean, Frame>();
        let sent = 0;
        for (const stream of audience.streams) {
          const frame = frames.get(stream.words) ?? frameOf(seen, stream.words);
          frames.set(stream.words, frame);
          stream.tell(frame);
          // Writing to thousands of spectators in one go would hold up the players.
          if (++sent % sliceSize === 0) await nextTurn();
        }
      });
    }
  };

  #endWhere(isOver: (auth: Auth) => boolean): void {
    for (const { streams } of this.audiences.values()) {
      for (const stream of streams) if (isOver(stream.auth)) stream.end();
    }
  }
}
