import type Database from "better-sqlite3";
import { countingOn, libraryId } from "./sqlite-counting.ts";
import { erasureOn } from "./sqlite-erasure.ts";
import {
  type Appended,
  type Batch,
  draftCaps,
  draftLifeMs,
  type FencingToken,
  type Full,
  leastHeadroom,
  type NewEntry,
  type OpenedRoom,
  readBudget,
  type StateAt,
  type StorageCaps,
  type StoredImage,
  type StoredRoom,
  type Usage,
  type Written,
  withReserve,
} from "./store.ts";

/** The epoch of a room that may be erased at once. */
const expired = -1;

function statementsOn(database: Database.Database) {
  const sql = <Result>(source: string) => database.prepare<unknown[], Result>(source);
  const ofLiveRoom = "FROM documents JOIN rooms ON id = room WHERE room = ? AND epoch >= 0";
  return {
    insertRoom: sql("INSERT INTO rooms VALUES (?, ?, 0)"),
    selectRooms: sql<string>("SELECT id FROM rooms WHERE epoch >= 0 ORDER BY rowid").pluck(),
    selectEpoch: sql<number>("SELECT epoch FROM rooms WHERE id = ?").pluck(),
    setEpoch: sql("UPDATE rooms SET epoch = ? WHERE id = ?"),
    selectLastSeq: sql<number | null>(`
      SELECT coalesce(max(seq), (SELECT seq FROM snapshots WHERE room = @room))
      FROM entries WHERE room = @room`).pluck(),
    countProbe: sql("UPDATE totals SET probes = probes + 1"),
    insertDocuments: sql("INSERT INTO documents VALUES (?, ?, ?)"),
    selectDocuments: sql<StoredRoom>(`SELECT founding, access ${ofLiveRoom}`),
    selectAccess: sql<string>(`SELECT access ${ofLiveRoom}`).pluck(),
    selectFoundingSize: sql<number>("SELECT octet_length(founding) FROM documents WHERE room = ?").pluck(),
    updateAccess: sql("UPDATE documents SET access = ? WHERE room = ?"),
    updateFounding: sql("UPDATE documents SET founding = ? WHERE room = ?"),
    selectSnapshot: sql<StateAt>("SELECT seq, document FROM snapshots WHERE room = ?"),
    replaceSnapshot: sql("REPLACE INTO snapshots VALUES (?, ?, ?)"),
    // A snapshot with no text stands for the founding, and says where the journal starts.
    skipToFounding: sql(`
      INSERT INTO snapshots VALUES (?, ?, '')
      ON CONFLICT DO UPDATE SET seq = excluded.seq, document = '' WHERE seq <= excluded.seq`),
    selectEntries: sql<StateAt>("SELECT seq, document FROM entries WHERE room = ? AND seq > ? ORDER BY seq LIMIT ?"),
    selectByKey: sql<string>("SELECT document FROM entries WHERE room = ? AND key = ?").pluck(),
    selectImage: sql<Buffer>("SELECT bytes FROM images WHERE room = ? AND id = ?").pluck(),
    selectImages: sql<Usage["images"][number]>(
      `SELECT id, length(bytes) AS size FROM images WHERE room = ? AND id != '${libraryId}' ORDER BY id`,
    ),
  };
}

/** The store's operations as plain SQL. The caller wraps each of `writes` in a transaction. */
export function operationsOn(database: Database.Database, caps: StorageCaps) {
  const sql = statementsOn(database);
  const counting = countingOn(database);
  const erasure = erasureOn(database, counting);
  const [reserveCaps, capsOfDrafts] = [withReserve(caps), draftCaps(caps)];

  const holds = ({ room, epoch }: FencingToken): boolean => sql.selectEpoch.get(room) === epoch;
  const lastSeqOf = (room: string): number => sql.selectLastSeq.get({ room }) ?? 0;
  const isDraft = (id: string): boolean => (sql.selectEpoch.get(id) ?? 0) < -Date.now();
  const draftEpoch = (): number => -(Date.now() + draftLifeMs);

  function found(id: string, epoch: number, { founding, access }: StoredRoom, within: StorageCaps) {
    if (sql.selectEpoch.get(id) !== undefined) return "exists";
    const size = Buffer.byteLength(founding);
    const full = counting.checkRoomFor(id, size, within);
    if (full) return full;
    sql.insertRoom.run(id, epoch);
    sql.insertDocuments.run(id, access, founding);
    counting.grow(id, size);
    return "stored";
  }

  /** Does `work` only for the room's writer. */
  function asWriter(fencingToken: FencingToken, work: (room: string) => unknown): boolean {
    if (!holds(fencingToken)) return false;
    work(fencingToken.room);
    return true;
  }

  const inOneRead = (load: (room: string) => OpenedRoom | undefined): typeof load => database.transaction(load);

  const reads = {
    listRooms: () => sql.selectRooms.all(),
    readRoom: (room: string) => sql.selectDocuments.get(room),
    readAccess: (room: string) => sql.selectAccess.get(room),
    readEpochs: (rooms: readonly string[]) => rooms.map((room) => Math.max(0, sql.selectEpoch.get(room) ?? 0)),
    /** Whether anything of the room is in the file, though it may exist for nobody. */
    hasTraceOf: (room: string) => sql.selectEpoch.get(room) !== undefined,
    load: inOneRead((room) => {
      const [epoch, documents] = [sql.selectEpoch.get(room), sql.selectDocuments.get(room)];
      if (epoch === undefined || !documents) return undefined;
      const snapshot = sql.selectSnapshot.get(room);
      const tail = sql.selectEntries.all(room, snapshot?.seq ?? 0, -1).map(({ document }) => document);
      return { ...documents, epoch, snapshot: snapshot?.document || null, tail };
    }),
    findByKey: (room: string, key: string) => sql.selectByKey.get(room, key),
    readImage: (room: string, id: string): Uint8Array | undefined =>
      id === libraryId ? undefined : sql.selectImage.get(room, id),
    readLibrary: (room: string) => sql.selectImage.get(room, libraryId)?.toString(),
    listImages: (room: string) => sql.selectImages.all(room).map(({ id }) => id),
    measure: (room: string): Usage => ({
      room: counting.heldBy(room),
      total: counting.total(),
      images: sql.selectImages.all(room),
    }),
    read(room: string, after: number, limit: number): string[] {
      const documents: string[] = [];
      let size = 0;
      for (const { seq, document } of sql.selectEntries.iterate(room, after, limit)) {
        if (seq !== after + documents.length + 1) break;
        documents.push(document);
        size += document.length;
        if (size > readBudget) break;
      }
      return documents;
    },
  };

  const writes = {
    create: (room: StoredRoom & { id: string }): "stored" | "exists" | Full => found(room.id, 0, room, caps),
    beginDraft(id: string, { seq, document }: StateAt): "stored" | "exists" | Full {
      const begun = found(id, draftEpoch(), { founding: document, access: "" }, capsOfDrafts);
      if (begun === "stored") sql.skipToFounding.run(id, seq);
      return begun;
    },
    extendDraft(id: string, batch: Batch): Appended {
      if (!isDraft(id)) return "stale";
      sql.setEpoch.run(draftEpoch(), id);
      if ("image" in batch) return counting.addImage(id, batch.image, capsOfDrafts);
      if ("library" in batch) return counting.replaceLibrary(id, batch.library, capsOfDrafts);
      if (batch.entries[0]?.seq !== lastSeqOf(id) + 1) return "stale";
      for (const entry of batch.entries) {
        const added = counting.addEntry(id, entry, capsOfDrafts);
        if (added !== "stored") return added;
      }
      return "stored";
    },
    publishDraft(id: string, access: string, { seq, document }: StateAt): "stored" | "stale" {
      if (!isDraft(id) || seq !== lastSeqOf(id)) return "stale";
      sql.updateAccess.run(access, id);
      sql.replaceSnapshot.run(id, seq, document);
      sql.setEpoch.run(0, id);
      return "stored";
    },
    discardDraft(id: string): void {
      if (isDraft(id)) sql.setEpoch.run(expired, id);
    },
    open(room: string): OpenedRoom | undefined {
      const loaded = reads.load(room);
      if (loaded) sql.setEpoch.run(++loaded.epoch, room);
      return loaded;
    },
    append({ room, epoch }: FencingToken, { seq, key, document }: NewEntry, mayUseReserve = false): Appended {
      if (!holds({ room, epoch }) || lastSeqOf(room) !== seq - 1) return "stale";
      const added = counting.addEntry(room, { seq, key, document }, mayUseReserve ? reserveCaps : caps);
      return added !== "stored" && key !== null && sql.selectByKey.get(room, key) ? "repeated-key" : added;
    },
    saveImage: (fencingToken: FencingToken, image: StoredImage): Written =>
      holds(fencingToken) ? counting.addImage(fencingToken.room, image, caps) : "stale",
    saveLibrary: (fencingToken: FencingToken, document: string): Written =>
      holds(fencingToken) ? counting.replaceLibrary(fencingToken.room, document, caps) : "stale",
    saveSnapshot: (fencingToken: FencingToken, seq: number, document: string): boolean =>
      seq <= lastSeqOf(fencingToken.room) &&
      asWriter(fencingToken, (room) => sql.replaceSnapshot.run(room, seq, document)),
    saveAccess: (fencingToken: FencingToken, document: string): boolean =>
      asWriter(fencingToken, (room) => sql.updateAccess.run(document, room)),
    dropEntries: (fencingToken: FencingToken, { seq, document }: StateAt): boolean =>
      asWriter(fencingToken, (room) => {
        counting.grow(room, Buffer.byteLength(document) - (sql.selectFoundingSize.get(room) ?? 0));
        sql.updateFounding.run(document, room);
        sql.skipToFounding.run(room, seq);
        counting.deleteEntries(room, 0, seq);
        erasure.noteDeletion();
      }),
    dropImage: (fencingToken: FencingToken, id: string): boolean =>
      asWriter(fencingToken, (room) => {
        counting.deleteImage(room, id);
        erasure.noteDeletion();
      }),
    remove: (fencingToken: FencingToken): boolean => asWriter(fencingToken, (room) => sql.setEpoch.run(expired, room)),
    probe(): boolean {
      sql.countProbe.run();
      return counting.total() + leastHeadroom <= caps.total;
    },
  };

  return { writes, others: { ...reads, eraseSome: erasure.step } };
}
