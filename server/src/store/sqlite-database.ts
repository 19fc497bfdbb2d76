import Database from "better-sqlite3";

const layoutVersion = 1;

// A room's counters have a narrow table of their own, since SQLite rewrites a whole row to change one column.
const layout = `
  CREATE TABLE rooms (id TEXT PRIMARY KEY, epoch INTEGER NOT NULL, seq INTEGER NOT NULL, bytes INTEGER NOT NULL) STRICT;
  CREATE TABLE documents (
    room TEXT PRIMARY KEY REFERENCES rooms ON DELETE CASCADE, access TEXT NOT NULL, founding TEXT NOT NULL
  ) STRICT;
  CREATE TABLE snapshots (
    room TEXT PRIMARY KEY REFERENCES rooms ON DELETE CASCADE, seq INTEGER NOT NULL, document TEXT NOT NULL
  ) STRICT;
  CREATE TABLE entries (
    room TEXT NOT NULL REFERENCES rooms ON DELETE CASCADE, seq INTEGER NOT NULL, key TEXT, document TEXT NOT NULL,
    PRIMARY KEY (room, seq)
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
  database
    .transaction(() => {
      const version = database.pragma("user_version", { simple: true });
      if (version === 0) database.exec(layout);
      else if (version !== layoutVersion) throw new Error(`${file} was written by a newer version of Affray.`);
    })
    .immediate();
  return database;
}
