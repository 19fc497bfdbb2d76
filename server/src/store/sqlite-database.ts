import Database from "better-sqlite3";
import { type Appended, type NewEntry, type NewStoredRoom, type OpenedRoom, readBudget, type Tenure } from "./store.ts";

const layoutVersion = 1;

const layout = `
  CREATE TABLE rooms (id TEXT PRIMARY KEY, epoch INTEGER NOT NULL, founding TEXT NOT NULL, access TEXT NOT NULL) STRICT;
  CREATE TABLE snapshots (
    room TEXT PRIMARY KEY REFERENCES rooms ON DELETE CASCADE, seq INTEGER NOT NULL, document TEXT NOT NULL
  ) STRICT;
  CREATE TABLE entries (
    room TEXT NOT NULL REFERENCES rooms ON DELETE CASCADE, seq INTEGER NOT NULL, key TEXT, document TEXT NOT NULL,
    PRIMARY KEY (room, seq)
  ) STRICT;
  CREATE UNIQUE INDEX entries_by_key ON entries (room, key) WHERE key IS NOT NULL;
  PRAGMA user_version = ${layoutVersion};
`;

export function openDatabase(file: string): Database.Database {
  const database = new Database(file);
  database.pragma("journal_mode = WAL");
  database.pragma("synchronous = FULL");
  database
    .transaction(() => {
      const version = database.pragma("user_version", { simple: true });
      if (version === 0) database.exec(layout);
      else if (version !== layoutVersion) throw new Error(`${file} was written by a newer version of Affray.`);
    })
    .immediate();
  return database;
}

/** The store's operations as plain SQL. The caller wraps them in transactions. */
export function operationsOn(database: Database.Database) {
  const sql = <Result>(source: string) => database.prepare<unknown[], Result>(source);
  const insertRoom = sql("INSERT INTO rooms VALUES (@id, 0, @founding, @access)");
  const selectRooms = sql<string>("SELECT id FROM rooms ORDER BY rowid").pluck();
  const selectAccess = sql<string>("SELECT access FROM rooms WHERE id = ?").pluck();
  const selectEpoch = sql<number>("SELECT epoch FROM rooms WHERE id = ?").pluck();
  const takeEpoch = sql<Pick<OpenedRoom, "epoch" | "founding" | "access">>(
    "UPDATE rooms SET epoch = epoch + 1 WHERE id = ? RETURNING epoch, founding, access",
  );
  const updateAccess = sql("UPDATE rooms SET access = ? WHERE id = ? AND epoch = ?");
  const deleteRoom = sql("DELETE FROM rooms WHERE id = ? AND epoch = ?");
  const selectSnapshot = sql<{ seq: number; document: string }>("SELECT seq, document FROM snapshots WHERE room = ?");
  const replaceSnapshot = sql("REPLACE INTO snapshots VALUES (?, ?, ?)");
  const selectLastSeq = sql<number>("SELECT coalesce(max(seq), 0) FROM entries WHERE room = ?").pluck();
  const selectEntries = sql<string>(
    "SELECT document FROM entries WHERE room = ? AND seq > ? ORDER BY seq LIMIT ?",
  ).pluck();
  const selectByKey = sql<string>("SELECT document FROM entries WHERE room = ? AND key = ?").pluck();
  const insertEntry = sql("INSERT OR IGNORE INTO entries VALUES (?, ?, ?, ?)");

  const isCurrent = ({ room, epoch }: Tenure): boolean => selectEpoch.get(room) === epoch;

  return {
    create(room: NewStoredRoom): void {
      insertRoom.run(room);
    },
    listRooms: (): string[] => selectRooms.all(),
    readAccess: (room: string): string | undefined => selectAccess.get(room),
    open(room: string): OpenedRoom | undefined {
      const row = takeEpoch.get(room);
      const snapshot = selectSnapshot.get(room);
      return (
        row && { ...row, snapshot: snapshot?.document ?? null, tail: selectEntries.all(room, snapshot?.seq ?? 0, -1) }
      );
    },
    append(tenure: Tenure, { seq, key, document }: NewEntry): Appended {
      if (!isCurrent(tenure) || selectLastSeq.get(tenure.room) !== seq - 1) return "stale";
      return insertEntry.run(tenure.room, seq, key, document).changes === 1 ? "stored" : "repeated-key";
    },
    findByKey: (room: string, key: string): string | undefined => selectByKey.get(room, key),
    read(room: string, after: number, limit: number): string[] {
      const documents: string[] = [];
      let size = 0;
      for (const document of selectEntries.iterate(room, after, limit)) {
        documents.push(document);
        size += document.length;
        if (size > readBudget) break;
      }
      return documents;
    },
    saveSnapshot(tenure: Tenure, seq: number, document: string): boolean {
      if (!isCurrent(tenure) || seq > (selectLastSeq.get(tenure.room) ?? 0)) return false;
      replaceSnapshot.run(tenure.room, seq, document);
      return true;
    },
    saveAccess: ({ room, epoch }: Tenure, document: string): boolean =>
      updateAccess.run(document, room, epoch).changes === 1,
    remove: ({ room, epoch }: Tenure): boolean => deleteRoom.run(room, epoch).changes === 1,
  };
}
