import { limits } from "@affray/shared/limits";

/** The right to write to a room. Opening the room again takes a new epoch, and every write with an older one fails. */
export interface FencingToken {
  room: string;
  epoch: number;
}

export interface StoredRoom {
  /** The ruleset, and the state where the journal starts. */
  founding: string;
  access: string;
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

/** A document that gives the state as of entry `seq`. */
export interface StateAt {
  seq: number;
  document: string;
}

/** The next entries of a draft, its next image, or its library. */
export type Batch = { entries: readonly NewEntry[] } | { image: StoredImage } | { library: string };

/** In bytes. */
export interface Usage {
  room: number;
  total: number;
  images: { id: string; size: number }[];
}

/** How many bytes of entries, images and libraries one room, and all rooms together, may hold. */
export interface StorageCaps {
  room: number;
  total: number;
}

export type Full = "room-full" | "store-full";
export type Written = "stored" | "stale" | Full;
export type Appended = Written | "repeated-key";

/**
 * Keeps rooms' documents, which to it are just text. A write is all or nothing, and durable once its promise resolves.
 * A call that rejects with `Refused` has done nothing. After any other rejection the outcome is unknown.
 */
export interface Store {
  create(room: StoredRoom & { id: string }): Promise<"stored" | "exists" | Full>;
  /**
   * A room that arrives with its past is a draft, which exists for nobody until it is published. This replaces an
   * earlier draft of the same id. One that gets nothing for `draftLifeMs` is left to `erase`, and is then stale.
   */
  beginDraft(id: string, founding: StateAt): Promise<"stored" | "exists" | Full>;
  /** It may have stored part of a batch that it refuses. */
  extendDraft(id: string, batch: Batch): Promise<Appended>;
  publishDraft(id: string, access: string, snapshot: StateAt): Promise<"stored" | "stale">;
  discardDraft(id: string): Promise<void>;
  listRooms(): Promise<string[]>;
  /** Reads without disturbing the room's writer. */
  readRoom(room: string): Promise<StoredRoom | undefined>;
  readAccess(room: string): Promise<string | undefined>;
  /** Each room's newest epoch; 0 for one that does not exist. */
  readEpochs(rooms: readonly string[]): Promise<number[]>;
  open(room: string): Promise<OpenedRoom | undefined>;
  /** The same with no new epoch, so that the room's writer is not disturbed. */
  peek(room: string): Promise<OpenedRoom | undefined>;
  /** Stores the entry only if the epoch is the newest, `seq` is the next, and the key is new. */
  append(fencingToken: FencingToken, entry: NewEntry, mayUseReserve?: boolean): Promise<Appended>;
  findByKey(room: string, key: string): Promise<string | undefined>;
  /**
   * Up to `limit` entries after `after`, in order; fewer, but at least one, if they are very large.
   * None if the first of them has been dropped.
   */
  read(room: string, after: number, limit: number): Promise<string[]>;
  /** An image never changes, so storing an id again does nothing. */
  saveImage(fencingToken: FencingToken, image: StoredImage): Promise<Written>;
  readImage(room: string, id: string): Promise<Uint8Array | undefined>;
  listImages(room: string): Promise<string[]>;
  /** Takes the place of the room's library. One that is no longer than the last is taken even by a full store. */
  saveLibrary(fencingToken: FencingToken, document: string): Promise<Written>;
  readLibrary(room: string): Promise<string | undefined>;
  measure(room: string): Promise<Usage>;
  /** These five return false, and do nothing, for a stale fencing token. */
  saveSnapshot(fencingToken: FencingToken, seq: number, document: string): Promise<boolean>;
  saveAccess(fencingToken: FencingToken, document: string): Promise<boolean>;
  /** Puts `founding` in place of the entries up to it, which have these `keys`, and of a snapshot that is no newer. */
  dropEntries(fencingToken: FencingToken, founding: StateAt, keys: readonly string[]): Promise<boolean>;
  dropImage(fencingToken: FencingToken, id: string): Promise<boolean>;
  remove(fencingToken: FencingToken): Promise<boolean>;
  /** Clears what has been removed, dropped or abandoned out of the store's files, while other calls go on. */
  erase(): Promise<void>;
  /** Whether the store can take more just now. It finds out by writing. */
  probe(): Promise<boolean>;
  close(): Promise<void>;
}

/** Past this many bytes, a read stops early. */
export const readBudget = 4_000_000;

/** With less than this left under its cap, a store is as good as full. */
export const leastHeadroom = 64 * 1024;

/** Long enough for the largest image to arrive at the slowest pace. */
export const draftLifeMs = 30 * 60_000;

/** The caps for an entry that undoes or removes something, so that a full table is never stuck as it is. */
export function withReserve({ room, total }: StorageCaps): StorageCaps {
  const reserve = Math.min(Math.floor(room / 2), limits.storageReserveBytes);
  return { room: room + reserve, total: total + reserve };
}

/** A table may arrive with all that it could have come to hold here. */
export function draftCaps(caps: StorageCaps): StorageCaps {
  return { room: withReserve(caps).room, total: caps.total };
}
