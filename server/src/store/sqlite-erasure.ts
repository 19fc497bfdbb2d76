import type Database from "better-sqlite3";
import type { Counting } from "./sqlite-counting.ts";
import { emptyWal, rewrite } from "./sqlite-database.ts";
import { unless } from "./sqlite-errors.ts";

// Erasing goes in steps of a megabyte or so, and other rooms' writes come between them.
const entriesAtOnce = 200;
const bytesAtOnce = 2 ** 20;
const pagesAtOnce = 256;

/**
 * When SQLite repacks a page it can leave a scrap of a moved row in the unused part, where `secure_delete` does not
 * look. Only writing the rows afresh clears those, and that holds up every write, so it is done up to this many bytes:
 * for the whole file, or failing that for its text.
 */
const mostToRewrite = 32 * 2 ** 20;

const rewriteText = ["documents", "snapshots", "entries"]
  .map(
    (table) => `
      CREATE TEMP TABLE kept AS SELECT * FROM ${table}; DELETE FROM ${table};
      INSERT INTO ${table} SELECT * FROM kept; DROP TABLE kept;`,
  )
  .join("");

/** Empties the rooms that exist for nobody, and gives freed pages back to the disk. */
export function erasureOn(database: Database.Database, counting: Counting) {
  const sql = <Result>(source: string) => database.prepare<unknown[], Result>(source).pluck();
  const selectExpired = sql<string>("SELECT id FROM rooms WHERE -epoch BETWEEN 1 AND ?");
  const selectIsExpired = sql<number>("SELECT -epoch BETWEEN 1 AND ? FROM rooms WHERE id = ?");
  const selectSeqs = sql<number>("SELECT seq FROM entries WHERE room = ? AND seq > ? ORDER BY seq LIMIT ?");
  const selectSize = sql<number>(
    "SELECT sum(octet_length(document)) FROM entries WHERE room = ? AND seq BETWEEN ? AND ?",
  );
  const selectImages = sql<string>("SELECT id FROM images WHERE room = ?");
  const selectImageBytes = sql<number>("SELECT total(length(bytes)) FROM images");
  const deleteSnapshot = database.prepare("DELETE FROM snapshots WHERE room = ?");
  const deleteRoom = database.prepare("DELETE FROM rooms WHERE id = ?");
  const setAside = database.prepare(`UPDATE rooms SET epoch = -${Number.MAX_SAFE_INTEGER} WHERE id = ?`);
  const count = (pragma: string): number => Number(database.pragma(pragma, { simple: true }));

  /** Whether it worked. A damaged page keeps what is on it, and must not keep the rest. */
  const attempt = (work: () => unknown): boolean =>
    unless(["damaged"], () => [database.transaction(work).immediate()]) !== undefined;

  /** Between steps, another process may have finished the job and restored a room of the same id. */
  const attemptOn = (room: string, work: () => unknown): boolean =>
    attempt(() => selectIsExpired.get(Date.now(), room) && work());

  function* deleteEntries(room: string, first: number, last: number): Generator<void> {
    const isLight = first === last || (unless(["damaged"], () => selectSize.get(room, first, last)) ?? 0) < bytesAtOnce;
    if ((isLight && attemptOn(room, () => counting.deleteEntries(room, first, last))) || first === last) return yield;
    const middle = Math.floor((first + last) / 2);
    yield* deleteEntries(room, first, middle);
    yield* deleteEntries(room, middle + 1, last);
  }

  function* empty(room: string): Generator<void> {
    for (let after = 0; ; ) {
      const seqs = unless(["damaged"], () => selectSeqs.all(room, after, entriesAtOnce)) ?? [];
      const [first, last] = [seqs[0], seqs.at(-1)];
      if (first === undefined || last === undefined) break;
      yield* deleteEntries(room, first, last);
      after = last;
    }
    for (const id of unless(["damaged"], () => selectImages.all(room)) ?? []) {
      attemptOn(room, () => counting.deleteImage(room, id));
      yield;
    }
    attemptOn(room, () => deleteSnapshot.run(room));
    const isGone = attemptOn(room, () => {
      counting.grow(room, -counting.heldBy(room));
      deleteRoom.run(room);
    });
    if (!isGone) attemptOn(room, () => setAside.run(room));
  }

  function* shrink(): Generator<void> {
    const inUse = (count("page_count") - count("freelist_count")) * count("page_size");
    if (inUse <= mostToRewrite && rewrite(database)) return;
    unless(["damaged", "disk-full"], () => {
      const textBytes = inUse - (selectImageBytes.get() ?? 0);
      if (textBytes <= mostToRewrite) database.transaction(() => database.exec(rewriteText)).immediate();
    });
    for (let left = count("freelist_count"); left > 0; left -= pagesAtOnce) {
      if (!attempt(() => database.exec(`PRAGMA incremental_vacuum(${pagesAtOnce})`))) return;
      yield;
    }
  }

  /** It starts at one, since the last process may have ended before it had finished. */
  let deletions = 1;
  let steps: Generator<void> | undefined;

  function* erase(): Generator<void> {
    for (const room of selectExpired.all(Date.now())) {
      deletions++;
      yield* empty(room);
    }
    const covered = deletions;
    if (covered === 0) return;
    yield* shrink();
    if (emptyWal(database)) deletions -= covered;
  }

  return {
    noteDeletion(): void {
      deletions++;
    },
    /** Gives whether there is more to do. */
    step(): boolean {
      const running = steps ?? erase();
      steps = undefined;
      if (!running.next().done) steps = running;
      return steps !== undefined;
    },
  };
}
