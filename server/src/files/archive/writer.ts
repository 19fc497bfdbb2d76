import type { Readable } from "node:stream";
import { limits } from "@affray/shared/limits";
import { Refused, refuse } from "@affray/shared/refusal";
import type { LiveRoom } from "../../rooms/live-room.ts";
import { unauthorized } from "../../rooms/refusals.ts";
import { decode, parseStored } from "../../store/documents.ts";
import type { Store } from "../../store/store.ts";
import { storageRefusals } from "../../store/troubles.ts";
import { isIntact } from "../images/image-id.ts";
import { pack } from "./container.ts";

const imagePartBytes = 3 * 2 ** 18;

const overtaken = refuse("conflict", "The table's history was dropped while it was being read. Try again.");

interface Download {
  /** Runs one slice of the reading within the room's share of time. */
  inTurn<T>(read: () => Promise<T>): Promise<T>;
  isAbandoned(): boolean;
}

/**
 * A table as it stands now, with its seats' names and nothing that opens it. Play goes on meanwhile.
 * It is read through once beforehand, since a file that has begun to leave can no longer say what is wrong with it.
 */
export async function exportOf(room: LiveRoom, { inTurn, isAbandoned }: Download): Promise<Readable> {
  const { store } = room.journal;
  async function* linesUpTo(seq: number): AsyncGenerator<string> {
    const lines = roomLines(store, room.id, seq);
    for (;;) {
      const next = await inTurn(() => lines.next());
      if (next.done) return;
      yield next.value;
    }
  }
  for await (const _ of linesUpTo(room.checkpoint.head.seq)) if (isAbandoned()) break;
  const lastEntry = room.checkpoint.head.seq;
  const { seats, invitationsOpen } = room.access;
  async function* contents(): AsyncGenerator<string> {
    yield* linesUpTo(lastEntry);
    if ((await store.readAccess(room.id)) === undefined) throw new Refused(unauthorized);
    yield JSON.stringify({ seats: seats.map(({ id, name }) => ({ id, name })), invitationsOpen });
  }
  return pack("table", contents());
}

export interface BackupReport {
  saved: number;
  /** The ids of the tables that are too damaged to save. */
  failed: string[];
}

/** Every room that can be read, with its access. It only reads, so a running server is not disturbed. */
export function backupOf(store: Store, report: BackupReport): Readable {
  async function* save(id: string): AsyncGenerator<string> {
    let hasBegun = false;
    try {
      for await (const lines of roomLines(store, id, Infinity)) {
        hasBegun = true;
        yield lines;
      }
      // Read last, so that it has every seat that the entries name.
      const access = await store.readAccess(id);
      if (access === undefined) throw new Refused(unauthorized);
      parseStored(access);
      yield JSON.stringify({ room: { id, access } });
      report.saved++;
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      // This tells a restore to pass over what has been written of it.
      if (hasBegun) yield JSON.stringify({ deleted: id });
      if (error.refusal === overtaken) yield* save(id);
      else if (error.refusal !== unauthorized) report.failed.push(id);
    }
  }
  async function* contents(): AsyncGenerator<string> {
    for (const id of await store.listRooms()) yield* save(id);
  }
  return pack("backup", contents());
}

/** Entries never change and an image is stored before anything names it, so this order is always consistent. */
async function* roomLines(store: Store, room: string, lastEntry: number): AsyncGenerator<string> {
  const founding = (await store.readRoom(room))?.founding;
  if (founding === undefined) throw new Refused(unauthorized);
  let after = decode("founding", founding).head.seq;
  yield founding;
  while (after < lastEntry) {
    const documents = await store.read(room, after, Math.min(limits.logPage, lastEntry - after));
    if (documents.length === 0) break;
    for (const document of documents) parseStored(document);
    after += documents.length;
    yield documents.join("\n");
  }
  if ((await store.readRoom(room))?.founding !== founding) throw new Refused(overtaken);
  if (Number.isFinite(lastEntry) && after < lastEntry) throw new Refused(storageRefusals.damaged);
  const library = await store.readLibrary(room);
  if (library !== undefined) {
    parseStored(library);
    yield library;
  }
  for (const id of await store.listImages(room)) {
    const stored = await store.readImage(room, id);
    if (!stored) continue;
    if (!isIntact({ id, bytes: stored })) throw new Refused(storageRefusals.damaged);
    const bytes = Buffer.from(stored.buffer, stored.byteOffset, stored.length);
    for (let start = 0; start < bytes.length; start += imagePartBytes)
      yield JSON.stringify({ image: { id, part: bytes.toString("base64", start, start + imagePartBytes) } });
  }
}
