/** The right to write to a room. Opening the room again takes a new epoch, and every write with an older one fails. */
export interface Tenure {
  room: string;
  epoch: number;
}

export interface NewStoredRoom {
  id: string;
  /** What never changes: the ruleset and the first state. */
  founding: string;
  access: string;
}

export interface OpenedRoom extends Omit<NewStoredRoom, "id"> {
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

export type Appended = "stored" | "stale" | "repeated-key";

/**
 * Keeps rooms' documents, which to it are just text. A write is durable once its promise resolves.
 * A rejection means that the outcome is unknown.
 */
export interface Store {
  create(room: NewStoredRoom): Promise<void>;
  listRooms(): Promise<string[]>;
  readAccess(room: string): Promise<string | undefined>;
  open(room: string): Promise<OpenedRoom | undefined>;
  /** Stores the entry only if the epoch is the newest, `seq` is the next, and the key is new. */
  append(tenure: Tenure, entry: NewEntry): Promise<Appended>;
  findByKey(room: string, key: string): Promise<string | undefined>;
  /** Up to `limit` entries after `after`, in order; fewer, but at least one, if they are very large. */
  read(room: string, after: number, limit: number): Promise<string[]>;
  /** These three return false, and do nothing, for a stale tenure. */
  saveSnapshot(tenure: Tenure, seq: number, document: string): Promise<boolean>;
  saveAccess(tenure: Tenure, document: string): Promise<boolean>;
  remove(tenure: Tenure): Promise<boolean>;
  close(): Promise<void>;
}

/** Past this many characters, a read stops early. */
export const readBudget = 4_000_000;
