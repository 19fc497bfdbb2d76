import type Database from "better-sqlite3";
import {
  type Appended,
  type Full,
  leastHeadroom,
  type NewEntry,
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
  bytes: number;
}

function statementsOn(database: Database.Database) {
  const sql = <Result>(source: string) => database.prepare<unknown[], Result>(source);
  return {
    insertRoom: sql("INSERT INTO rooms VALUES (?, 0, 0, 0)"),
    selectRooms: sql<string>("SELECT id FROM rooms ORDER BY rowid").pluck(),
    selectCounters: sql<Counters>("SELECT epoch, seq, bytes FROM rooms WHERE id = ?"),
    takeEpoch: sql<number>("UPDATE rooms SET epoch = epoch + 1 WHERE id = ? RETURNING epoch").pluck(),
    growRoom: sql("UPDATE rooms SET seq = seq + ?, bytes = bytes + ? WHERE id = ?"),
    deleteRoom: sql("DELETE FROM rooms WHERE id = ?"),
    selectTotal: sql<number>("SELECT bytes FROM totals").pluck(),
    growTotal: sql("UPDATE totals SET bytes = bytes + ?"),
    countProbe: sql("UPDATE totals SET probes = probes + 1"),
    insertDocuments: sql("INSERT INTO documents VALUES (?, ?, ?)"),
    selectDocuments: sql<StoredRoom>("SELECT founding, access FROM documents WHERE room = ?"),
    selectAccess: sql<string>("SELECT access FROM documents WHERE room = ?").pluck(),
    updateAccess: sql("UPDATE documents SET access = ? WHERE room = ?"),
    selectSnapshot: sql<{ seq: number; document: string }>("SELECT seq, document FROM snapshots WHERE room = ?"),
    replaceSnapshot: sql("REPLACE INTO snapshots VALUES (?, ?, ?)"),
    insertEntry: sql("INSERT INTO entries VALUES (?, ?, ?, ?)"),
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

  function checkRoomFor(held: number, more: number): Full | undefined {
    if (held + more > caps.room) return "room-full";
    return (sql.selectTotal.get() ?? 0) + more > caps.total ? "store-full" : undefined;
  }

  function grow(room: string, entries: number, bytes: number): "stored" {
    sql.growRoom.run(entries, bytes, room);
    sql.growTotal.run(bytes);
    return "stored";
  }

  const writes = {
    create(room: NewStoredRoom): "stored" | "exists" | Full {
      const { id, founding, access, entries = [], images = [], snapshot } = room;
      if (sql.selectCounters.get(id)) return "exists";
      const size = sizeOf(room);
      const full = checkRoomFor(0, size);
      if (full) return full;
      sql.insertRoom.run(id);
      sql.insertDocuments.run(id, access, founding);
      for (const { seq, key, document } of entries) sql.insertEntry.run(id, seq, key, document);
      for (const image of images) sql.insertImage.run(id, image.id, image.bytes);
      if (snapshot !== undefined) sql.replaceSnapshot.run(id, entries.length, snapshot);
      return grow(id, entries.length, size);
    },
    open(room: string): OpenedRoom | undefined {
      const [epoch, documents] = [sql.takeEpoch.get(room), sql.selectDocuments.get(room)];
      if (epoch === undefined || !documents) return undefined;
      const snapshot = sql.selectSnapshot.get(room);
      const tail = sql.selectEntries.all(room, snapshot?.seq ?? 0, -1);
      return { ...documents, epoch, snapshot: snapshot?.document ?? null, tail };
    },
    append(tenure: Tenure, { seq, key, document }: NewEntry): Appended {
      const counters = countersFor(tenure);
      if (counters?.seq !== seq - 1) return "stale";
      if (key !== null && sql.selectByKey.get(tenure.room, key) !== undefined) return "repeated-key";
      const size = Buffer.byteLength(document);
      const full = checkRoomFor(counters.bytes, size);
      if (full) return full;
      sql.insertEntry.run(tenure.room, seq, key, document);
      return grow(tenure.room, 1, size);
    },
    saveImage(tenure: Tenure, { id, bytes }: StoredImage): Written {
      const counters = countersFor(tenure);
      if (!counters) return "stale";
      if (sql.selectImageIds.all(tenure.room).includes(id)) return "stored";
      const full = checkRoomFor(counters.bytes, bytes.length);
      if (full) return full;
      sql.insertImage.run(tenure.room, id, bytes);
      return grow(tenure.room, 0, bytes.length);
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
      sql.deleteRoom.run(tenure.room);
      sql.growTotal.run(-counters.bytes);
      return true;
    },
    probe(): boolean {
      sql.countProbe.run();
      return (sql.selectTotal.get() ?? 0) + leastHeadroom <= caps.total;
    },
  };

  const reads = {
    listRooms: async () => sql.selectRooms.all(),
    readRoom: async (room: string) => sql.selectDocuments.get(room),
    readAccess: async (room: string) => sql.selectAccess.get(room),
    readEpochs: async (rooms: readonly string[]) => rooms.map((room) => sql.selectCounters.get(room)?.epoch ?? 0),
    findByKey: async (room: string, key: string) => sql.selectByKey.get(room, key),
    readImage: async (room: string, id: string) => sql.selectImage.get(room, id),
    listImages: async (room: string) => sql.selectImageIds.all(room),
    async read(room: string, after: number, limit: number): Promise<string[]> {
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
