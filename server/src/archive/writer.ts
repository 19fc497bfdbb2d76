import type { Readable } from "node:stream";
import { limits } from "@affray/shared/limits";
import type { LiveRoom } from "../rooms/live-room.ts";
import type { Store } from "../store/store.ts";
import { pack } from "./container.ts";

const imagePartBytes = 3 * 2 ** 18;

/** A table as it stands now, with its seats' names and nothing that opens it. Play goes on meanwhile. */
export function exportOf(room: LiveRoom, founding: string): Readable {
  const { store } = room.journal;
  const lastEntry = room.position.head.seq;
  const seats = room.access.seats.map(({ id, name }) => ({ id, name }));
  async function* contents(): AsyncGenerator<string> {
    yield* roomLines(store, room.id, founding, lastEntry);
    if ((await store.readAccess(room.id)) === undefined) throw new Error("The table was deleted during its export.");
    yield JSON.stringify({ seats });
  }
  return pack("table", contents());
}

/** Every room, with its access. It only reads, so a running server is not disturbed. */
export function backupOf(store: Store, onRoom: () => void): Readable {
  async function* contents(): AsyncGenerator<string> {
    for (const id of await store.listRooms()) {
      const stored = await store.readRoom(id);
      if (!stored) continue;
      yield* roomLines(store, id, stored.founding, Infinity);
      // Read last, so that it has every seat that the entries name.
      const access = await store.readAccess(id);
      yield JSON.stringify(access === undefined ? { deleted: id } : { room: { id, access } });
      if (access !== undefined) onRoom();
    }
  }
  return pack("backup", contents());
}

/** Entries never change and an image is stored before any entry names it, so this order is always consistent. */
async function* roomLines(store: Store, room: string, founding: string, lastEntry: number): AsyncGenerator<string> {
  yield founding;
  for (let after = 0; after < lastEntry; ) {
    const documents = await store.read(room, after, Math.min(limits.logPage, lastEntry - after));
    if (documents.length === 0) break;
    after += documents.length;
    yield documents.join("\n");
  }
  for (const id of await store.listImages(room)) {
    const bytes = Buffer.from((await store.readImage(room, id)) ?? []);
    for (let start = 0; start < bytes.length; start += imagePartBytes)
      yield JSON.stringify({ image: { id, part: bytes.toString("base64", start, start + imagePartBytes) } });
  }
}
