/** The right to write to a room. Opening the room again takes a new epoch, and every write with an older one fails. */
export interface Tenure {
  room: string;
  epoch: number;
}

export interface StoredRoom {
  /** What never changes: the ruleset and the first state. */
  founding: string;
  access: string;
}

/** A room to be made: a fresh one, or one that arrives with its past. */
export interface NewStoredRoom extends StoredRoom {
  id: string;
  /** From seq 1, with no gap. */
  entries?: readonly NewEntry[];
  images?: readonly StoredImage[];
  /** As of the last of `entries`. */
  snapshot?: string;
}

export interface OpenedRoom extends StoredRoom {
  epoch: number;
  snapshot: string | null;
  /** The entries after the snapshot. */
  tail: string[];
}

export interface NewEntry {
  seq: number;
  /** Unique within the room. */
  key: string | null;
  document: string;
}

export interface StoredImage {
  id: string;
  bytes: Uint8Array;
}

/** How many bytes of entries and images one room, and all rooms together, may hold. */
export interface StorageCaps {
  room: number;
  total: number;
}

export type Full = "room-full" | "store-full";
export type Written = "stored" | "stale" | Full;
export type Appended = Written | "repeated-key";

/**
 * Keeps rooms' documents, which to it are just text. A write is all or nothing, and durable once its promise resolves.
 * A rejection means that the outcome is unknown.
 */
export interface Store {
  create(room: NewStoredRoom): Promise<"stored" | "exists" | Full>;
  listRooms(): Promise<string[]>;
  /** Reads without disturbing the room's writer. */
  readRoom(room: string): Promise<StoredRoom | undefined>;
  readAccess(room: string): Promise<string | undefined>;
  /** Each room's newest epoch; 0 for one that does not exist. */
  readEpochs(rooms: readonly string[]): Promise<number[]>;
  open(room: string): Promise<OpenedRoom | undefined>;
  /** Stores the entry only if the epoch is the newest, `seq` is the next, and the key is new. */
  append(tenure: Tenure, entry: NewEntry): Promise<Appended>;
  findByKey(room: string, key: string): Promise<string | undefined>;
  /** Up to `limit` entries after `after`, in order; fewer, but at least one, if they are very large. */
  read(room: string, after: number, limit: number): Promise<string[]>;
  /** An image never changes, so storing an id again does nothing. */
  saveImage(tenure: Tenure, image: StoredImage): Promise<Written>;
  readImage(room: string, id: string): Promise<Uint8Array | undefined>;
  listImages(room: string): Promise<string[]>;
  /** These three return false, and do nothing, for a stale tenure. */
  saveSnapshot(tenure: Tenure, seq: number, document: string): Promise<boolean>;
  saveAccess(tenure: Tenure, document: string): Promise<boolean>;
  remove(tenure: Tenure): Promise<boolean>;
  /** Whether the store can take more just now. It finds out by writing. */
  probe(): Promise<boolean>;
  close(): Promise<void>;
}

/** Past this many bytes, a read stops early. */
export const readBudget = 4_000_000;

/** With less than this left under its cap, a store is as good as full. */
export const leastHeadroom = 64 * 1024;

export function sizeOf({ founding, entries = [], images = [] }: NewStoredRoom): number {
  const sizes = [
    ...entries.map(({ document }) => Buffer.byteLength(document)),
    ...images.map(({ bytes }) => bytes.length),
  ];
  return sizes.reduce((sum, size) => sum + size, Buffer.byteLength(founding));
}
