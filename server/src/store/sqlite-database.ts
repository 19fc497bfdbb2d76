import Database from "better-sqlite3";

const layoutVersion = 1;

// An append touches only `entries`, since each page written is a cost. So an entry carries the bytes of all entries
// up to itself, in the store and in its room, and `bytes` in `totals` and `rooms` is what must be added to those.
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

export function openDatabase(file: string): Database.Database {
  const database = new Database(file);
  database.pragma("journal_mode = WAL");
  database.pragma("synchronous = FULL");
  // Kept small, since SQLite walks its whole cache after it splits a page.
  database.pragma("cache_size = 1000");
  database
    .transaction(() => {
      const version = database.pragma("user_version", { simple: true });
      if (version === 0) database.exec(layout);
      else if (version !== layoutVersion) throw new Error(`${file} was written by a newer version of Affray.`);
    })
    .immediate();
  return database;
}
