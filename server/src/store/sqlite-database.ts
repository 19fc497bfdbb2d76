import Database from "better-sqlite3";
import { unless } from "./sqlite-errors.ts";

const layoutVersion = 1;

// An append touches only `entries`, since each page written is a cost. So an entry carries the bytes of all entries
// up to itself, in the store and in its room, and `bytes` in `totals` and `rooms` is what must be added to those.
// A room with a negative epoch is a draft or has been removed. It exists for nobody, and from the time `-epoch`, in
// milliseconds, it may be erased.
const layout = `
  CREATE TABLE rooms (id TEXT PRIMARY KEY, epoch INTEGER NOT NULL, bytes INTEGER NOT NULL) STRICT;
  CREATE TABLE documents (
    room TEXT PRIMARY KEY REFERENCES rooms ON DELETE CASCADE, access TEXT NOT NULL, founding TEXT NOT NULL
  ) STRICT;
  CREATE TABLE snapshots (
    room TEXT PRIMARY KEY REFERENCES rooms ON DELETE CASCADE, seq INTEGER NOT NULL, document TEXT NOT NULL
  ) STRICT;
  CREATE TABLE entries (
    store_bytes INTEGER PRIMARY KEY, room_bytes INTEGER NOT NULL,
    room TEXT NOT NULL REFERENCES rooms ON DELETE CASCADE, seq INTEGER NOT NULL, key TEXT, document TEXT NOT NULL,
    UNIQUE (room, seq)
  ) STRICT;
  CREATE UNIQUE INDEX entries_by_key ON entries (room, key) WHERE key IS NOT NULL;
  CREATE TABLE images (
    room TEXT NOT NULL REFERENCES rooms ON DELETE CASCADE, id TEXT NOT NULL, bytes BLOB NOT NULL, PRIMARY KEY (room, id)
  ) STRICT;
  CREATE TABLE totals (bytes INTEGER NOT NULL, probes INTEGER NOT NULL) STRICT;
  INSERT INTO totals VALUES (0, 0);
  PRAGMA user_version = ${layoutVersion};
`;

const incremental = 2;

export function openDatabase(file: string, isReadOnly: boolean): Database.Database {
  // Sharing the file takes a second one. A disk too full for that must still let the tables be read.
  const database = unless(["disk-full"], () => connect(file, "NORMAL")) ?? connect(file, "EXCLUSIVE");
  const setUp = database.transaction(() => {
    const version = database.pragma("user_version", { simple: true });
    if (version === 0) database.exec(layout);
    else if (version !== layoutVersion) throw new Error("it was written by a newer version of Affray");
  });
  if (isReadOnly) setUp.deferred();
  else {
    setUp.immediate();
    // SQLite opens a read-only file without a word, and objects only at the first write.
    unless(["disk-full"], () => database.pragma(`user_version = ${layoutVersion}`));
    if (database.pragma("auto_vacuum", { simple: true }) !== incremental) {
      rewrite(database);
      emptyWal(database);
    }
  }
  return database;
}

function connect(file: string, locking: "NORMAL" | "EXCLUSIVE"): Database.Database {
  const database = new Database(file);
  try {
    database.pragma(`locking_mode = ${locking}`);
    database.pragma("journal_mode = WAL");
    database.pragma("synchronous = FULL");
    // On macOS a plain fsync stops at the drive's cache.
    database.pragma("fullfsync = ON");
    database.pragma("secure_delete = ON");
    // Kept small, since SQLite walks its whole cache after it splits a page.
    database.pragma("cache_size = 1000");
    return database;
  } catch (error) {
    database.close();
    throw error;
  }
}

/** Copies what is in use to a clean file that can shrink page by page. Gives whether it could. */
export function rewrite(database: Database.Database): boolean {
  const vacuum = () => database.exec(`PRAGMA auto_vacuum = ${incremental}; VACUUM`);
  return unless(["disk-full", "damaged"], vacuum) !== undefined;
}

/** The WAL holds old copies of pages. Gives whether it could be emptied. */
export function emptyWal(database: Database.Database): boolean {
  return unless(["disk-full", "damaged"], () => database.pragma("wal_checkpoint(TRUNCATE)", { simple: true })) === 0;
}
