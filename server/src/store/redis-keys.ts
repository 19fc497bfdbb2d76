export const roomsKey = "affray:rooms";
export const totalBytesKey = "affray:bytes";
export const probeKey = "affray:probe";

/** A hash: `epoch`, `bytes`, `founding`, `access`, `snapshot`, `snapshotSeq`, and the `owner` process. */
export function roomKey(room: string): string {
  return `affray:room:${room}`;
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
