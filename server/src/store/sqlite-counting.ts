import type Database from "better-sqlite3";
import type { Full, NewEntry, StorageCaps, StoredImage } from "./store.ts";

const storeEntryBytes = "(SELECT coalesce(max(store_bytes), 0) FROM entries)";
const roomEntryBytes = "coalesce((SELECT room_bytes FROM entries WHERE room = rooms.id ORDER BY seq DESC LIMIT 1), 0)";

/** A room's library is its row of `images` with this id, so that it is counted and erased as they are. */
export const libraryId = "";

export type Counting = ReturnType<typeof countingOn>;

/** Adds and deletes what counts towards the caps, and keeps the counts. The caller holds a transaction. */
export function countingOn(database: Database.Database) {
  const sql = (source: string) => database.prepare(source);
  const value = (source: string) => database.prepare<unknown[], number>(source).pluck();
  const selectTotal = value(`SELECT bytes + ${storeEntryBytes} FROM totals`);
  const selectHeld = value(`SELECT bytes + ${roomEntryBytes} FROM rooms WHERE id = ?`);
  const setTotal = sql(`UPDATE totals SET bytes = ? - ${storeEntryBytes}`);
  const setHeld = sql(`UPDATE rooms SET bytes = ? - ${roomEntryBytes} WHERE id = ?`);
  const insertEntry = sql(`
    INSERT INTO entries SELECT ${storeEntryBytes} + ?, ${roomEntryBytes} + ?, id, ?, ?, ? FROM rooms WHERE id = ?
    ON CONFLICT (room, key) WHERE key IS NOT NULL DO NOTHING`);
  const insertImage = sql("INSERT INTO images VALUES (?, ?, ?)");
  const selectImageSize = value("SELECT length(bytes) FROM images WHERE room = ? AND id = ?");
  const replaceImage = sql("REPLACE INTO images VALUES (?, ?, ?)");
  const deleteEntries = value(
    "DELETE FROM entries WHERE room = ? AND seq BETWEEN ? AND ? RETURNING octet_length(document)",
  );
  const deleteImage = value("DELETE FROM images WHERE room = ? AND id = ? RETURNING length(bytes)");

  const total = (): number => selectTotal.get() ?? 0;
  const heldBy = (room: string): number => selectHeld.get(room) ?? 0;

  /** `change` gives the bytes that it has added. It may delete the entries that carry the counts. */
  function counted(room: string, change: () => number): void {
    const [totalBefore, heldBefore] = [total(), heldBy(room)];
    const added = change();
    setTotal.run(totalBefore + added);
    setHeld.run(heldBefore + added, room);
  }

  function checkRoomFor(room: string, more: number, caps: StorageCaps): Full | undefined {
    if (heldBy(room) + more > caps.room) return "room-full";
    return total() + more > caps.total ? "store-full" : undefined;
  }

  return {
    total,
    heldBy,
    checkRoomFor,
    grow: (room: string, bytes: number): void => counted(room, () => bytes),
    addEntry(room: string, { seq, key, document }: NewEntry, caps: StorageCaps): "stored" | "repeated-key" | Full {
      const size = Buffer.byteLength(document);
      const full = checkRoomFor(room, size, caps);
      return full ?? (insertEntry.run(size, size, seq, key, document, room).changes > 0 ? "stored" : "repeated-key");
    },
    addImage(room: string, { id, bytes }: StoredImage, caps: StorageCaps): "stored" | Full {
      if (selectImageSize.get(room, id) !== undefined) return "stored";
      const full = checkRoomFor(room, bytes.length, caps);
      if (full) return full;
      insertImage.run(room, id, bytes);
      counted(room, () => bytes.length);
      return "stored";
    },
    replaceLibrary(room: string, document: string, caps: StorageCaps): "stored" | Full {
      const bytes = Buffer.from(document);
      const more = bytes.length - (selectImageSize.get(room, libraryId) ?? 0);
      const full = more > 0 ? checkRoomFor(room, more, caps) : undefined;
      if (full) return full;
      replaceImage.run(room, libraryId, bytes);
      counted(room, () => more);
      return "stored";
    },
    deleteEntries: (room: string, first: number, last: number): void =>
      counted(room, () => deleteEntries.all(room, first, last).reduce((sum, size) => sum - size, 0)),
    deleteImage: (room: string, id: string): void => counted(room, () => -(deleteImage.get(room, id) ?? 0)),
  };
}
