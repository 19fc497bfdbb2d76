import type Database from "better-sqlite3";
import {
  type Appended,
  type Full,
  leastHeadroom,
  type NewStoredRoom,
  type OpenedRoom,
  readBudget,
  type StorageCaps,
  type StoredImage,
  type StoredRoom,
  sizeOf,
  type Tenure,
  type Written,
} from "./store.ts";

interface Counters {
  epoch: number;
  seq: number;
  entryBytes: number;
  otherBytes: number;
}

const storeEntryBytes = "(SELECT coalesce(max(store_bytes), 0) FROM entries)";

function heldBy({ entryBytes, otherBytes }: Counters): number {
  return entryBytes + otherBytes;
}

function statementsOn(database: Database.Database) {
  const sql = <Result>(source: string) => database.prepare<unknown[], Result>(source);
  return {
    insertRoom: sql("INSERT INTO rooms VALUES (?, 0, 0)"),
    selectRooms: sql<string>("SELECT id FROM rooms ORDER BY rowid").pluck(),
    selectCounters: sql<Counters>(`
      SELECT epoch, coalesce(seq, 0) AS seq, coalesce(room_bytes, 0) AS entryBytes, bytes AS otherBytes
      FROM rooms LEFT JOIN entries ON room = id AND seq = (SELECT max(seq) FROM entries WHERE room = id) WHERE id = ?`),
    takeEpoch: sql<number>("UPDATE rooms SET epoch = epoch + 1 WHERE id = ? RETURNING epoch").pluck(),
    growRoom: sql("UPDATE rooms SET bytes = bytes + ? WHERE id = ?"),
    deleteRoom: sql("DELETE FROM rooms WHERE id = ?"),
    selectTotal: sql<number>(`SELECT bytes + ${storeEntryBytes} FROM totals`).pluck(),
    setTotal: sql(`UPDATE totals SET bytes = ? - ${storeEntryBytes}`),
    countProbe: sql("UPDATE totals SET probes = probes + 1"),
    insertDocuments: sql("INSERT INTO documents VALUES (?, ?, ?)"),
    selectDocuments: sql<StoredRoom>("SELECT founding, access FROM documents WHERE room = ?"),
    selectAccess: sql<string>("SELECT access FROM documents WHERE room = ?").pluck(),
    updateAccess: sql("UPDATE documents SET access = ? WHERE room = ?"),
    selectSnapshot: sql<{ seq: number; document: string }>("SELECT seq, document FROM snapshots WHERE room = ?"),
    replaceSnapshot: sql("REPLACE INTO snapshots VALUES (?, ?, ?)"),
    insertEntry: sql(`
      INSERT INTO entries VALUES (${storeEntryBytes} + ?, ?, ?, ?, ?, ?)
      ON CONFLICT (room, key) WHERE key IS NOT NULL DO NOTHING`),
    selectEntries: sql<string>("SELECT document FROM entries WHERE room = ? AND seq > ? ORDER BY seq LIMIT ?").pluck(),
    selectByKey: sql<string>("SELECT document FROM entries WHERE room = ? AND key = ?").pluck(),
    insertImage: sql("INSERT INTO images VALUES (?, ?, ?)"),
    selectImage: sql<Uint8Array>("SELECT bytes FROM images WHERE room = ? AND id = ?").pluck(),
    selectImageIds: sql<string>("SELECT id FROM images WHERE room = ? ORDER BY id").pluck(),
  };
}

/** The store's operations as plain SQL. The caller wraps those that write in a transaction. */
export function operationsOn(database: Database.Database, caps: StorageCaps) {
  const sql = statementsOn(database);

  function countersFor({ room, epoch }: Tenure): Counters | undefined {
    const counters = sql.selectCounters.get(room);
    return counters?.epoch === epoch ? counters : undefined;
  }

  function total(): number {
    return sql.selectTotal.get() ?? 0;
  }

  function checkRoomFor(more: number, held = 0): Full | undefined {
    if (held + more > caps.room) return "room-full";
    return total() + more > caps.total ? "store-full" : undefined;
  }

  function grow(room: string, bytes: number): "stored" {
    sql.growRoom.run(bytes, room);
    sql.setTotal.run(total() + bytes);
    return "stored";
  }

  const writes = {
    create(room: NewStoredRoom): "stored" | "exists" | Full {
      const { id, founding, access, entries = [], images = [], snapshot } = room;
      if (sql.selectCounters.get(id)) return "exists";
      const size = sizeOf(room);
      const full = checkRoomFor(size);
      if (full) return full;
      sql.insertRoom.run(id);
      sql.insertDocuments.run(id, access, founding);
      let entryBytes = 0;
      for (const { seq, key, document } of entries) {
        const bytes = Buffer.byteLength(document);
        entryBytes += bytes;
        const { changes } = sql.insertEntry.run(bytes, entryBytes, id, seq, key, document);
        if (changes === 0) throw new Error(`Entry ${seq} of a new room repeats a key.`);
      }
      for (const image of images) sql.insertImage.run(id, image.id, image.bytes);
      if (snapshot !== undefined) sql.replaceSnapshot.run(id, entries.length, snapshot);
      return grow(id, size - entryBytes);
    },
    open(room: string): OpenedRoom | undefined {
      const [epoch, documents] = [sql.takeEpoch.get(room), sql.selectDocuments.get(room)];
      if (epoch === undefined || !documents) return undefined;
      const snapshot = sql.selectSnapshot.get(room);
      const tail = sql.selectEntries.all(room, snapshot?.seq ?? 0, -1);
      return { ...documents, epoch, snapshot: snapshot?.document ?? null, tail };
    },
    append(room: string, epoch: number, seq: number, key: string | null, document: string): Appended {
      const counters = countersFor({ room, epoch });
      if (counters?.seq !== seq - 1) return "stale";
      const size = Buffer.byteLength(document);
      const full = checkRoomFor(size, heldBy(counters));
      if (full) return key !== null && sql.selectByKey.get(room, key) ? "repeated-key" : full;
      const { changes } = sql.insertEntry.run(size, counters.entryBytes + size, room, seq, key, document);
      return changes > 0 ? "stored" : "repeated-key";
    },
    saveImage(tenure: Tenure, { id, bytes }: StoredImage): Written {
      const counters = countersFor(tenure);
      if (!counters) return "stale";
      if (sql.selectImageIds.all(tenure.room).includes(id)) return "stored";
      const full = checkRoomFor(bytes.length, heldBy(counters));
      if (full) return full;
      sql.insertImage.run(tenure.room, id, bytes);
      return grow(tenure.room, bytes.length);
    },
    saveSnapshot(tenure: Tenure, seq: number, document: string): boolean {
      const counters = countersFor(tenure);
      return (
        counters !== undefined && seq <= counters.seq && sql.replaceSnapshot.run(tenure.room, seq, document).changes > 0
      );
    },
    saveAccess(tenure: Tenure, document: string): boolean {
      return countersFor(tenure) !== undefined && sql.updateAccess.run(document, tenure.room).changes > 0;
    },
    remove(tenure: Tenure): boolean {
      const counters = countersFor(tenure);
      if (!counters) return false;
      const left = total() - heldBy(counters);
      sql.deleteRoom.run(tenure.room);
      sql.setTotal.run(left);
      return true;
    },
    probe(): boolean {
      sql.countProbe.run();
      return total() + leastHeadroom <= caps.total;
    },
  };

  const reads = {
    listRooms: () => sql.selectRooms.all(),
    readRoom: (room: string) => sql.selectDocuments.get(room),
    readAccess: (room: string) => sql.selectAccess.get(room),
    readEpochs: (rooms: readonly string[]) => rooms.map((room) => sql.selectCounters.get(room)?.epoch ?? 0),
    findByKey: (room: string, key: string) => sql.selectByKey.get(room, key),
    readImage: (room: string, id: string) => sql.selectImage.get(room, id),
    listImages: (room: string) => sql.selectImageIds.all(room),
    read(room: string, after: number, limit: number): string[] {
      const documents: string[] = [];
      let size = 0;
      for (const document of sql.selectEntries.iterate(room, after, limit)) {
        documents.push(document);
        size += document.length;
        if (size > readBudget) break;
      }
      return documents;
    },
  };

  return { writes, reads };
}
