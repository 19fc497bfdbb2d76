export const roomsKey = "affray:rooms";
export const totalBytesKey = "affray:bytes";
/** A sorted set of the drafts, by the time when each may be erased. */
export const draftsKey = "affray:drafts";
export const probeKey = "affray:probe";

/**
 * A hash: `epoch`, `bytes`, `founding`, `access`, `library`, `snapshot`, `snapshotSeq`, the entries `dropped`, and the
 * `owner` process.
 */
export function roomKey(room: string): string {
  return `affray:room:${room}`;
}

/** The same hash, until its room is published. */
export function draftKey(room: string): string {
  return `affray:draft:${room}`;
}

export function entriesKey(room: string): string {
  return `affray:entries:${room}`;
}

/** A hash from each retry key to its entry's seq. */
export function retryKeysKey(room: string): string {
  return `affray:keys:${room}`;
}

export function imagesKey(room: string): string {
  return `affray:images:${room}`;
}
