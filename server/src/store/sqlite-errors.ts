import Database from "better-sqlite3";
import type { Trouble } from "./troubles.ts";

export type FileTrouble = Exclude<Trouble, "room-full" | "store-full">;

/** A failed write leaves no commit record in the WAL. A failed fsync may, so it is not among these. */
const troubles: [code: RegExp, trouble: FileTrouble][] = [
  [/^SQLITE_(FULL|IOERR_WRITE|IOERR_SHMSIZE|IOERR_SHMOPEN)/, "disk-full"],
  [/^SQLITE_(READONLY|CANTOPEN|PERM)/, "read-only"],
  [/^SQLITE_(CORRUPT|NOTADB)/, "damaged"],
];

export function troubleOf(error: unknown): FileTrouble | undefined {
  return troubles.find(([code]) => error instanceof Database.SqliteError && code.test(error.code))?.[1];
}

/** Gives undefined if `work` meets one of these troubles. */
export function unless<T>(expected: readonly FileTrouble[], work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    if (!expected.some((trouble) => trouble === troubleOf(error))) throw error;
  }
}

export function whyNotOpened(file: string, error: unknown): string {
  const reason = error instanceof Error ? error.message : String(error);
  switch (troubleOf(error)) {
    case "damaged":
      return `${file} is damaged, or is not Affray's (${reason}). Move its folder away, and restore a backup.`;
    case "read-only":
      return `${file} is read-only, or its folder is (${reason}). The user that runs Affray must be able to write to the folder and to every file in it.`;
    case "disk-full":
      return `${file} cannot be written, as the disk is full (${reason}).`;
    case undefined:
      return `${file} cannot be opened: ${reason}.`;
  }
}
