/** An unbroken span of time in which this process may serve the rooms that it owns. */
export interface Lease {
  /** Reads the clock, so it is right even in the first instant after the process was frozen. */
  isOver(): boolean;
}

/** Another process of the cluster. */
export interface Peer {
  url: string;
  /** Aborts when its lease has run out. */
  gone: AbortSignal;
}

/** Decides which process serves a room. */
export interface Placement {
  /** Gives the room an owner if it has none. */
  locate(room: string): Promise<{ lease: Lease } | { peer: Peer }>;
  /** Lets an unloaded room go to any process next time. */
  release(room: string): void;
}

const forever: Lease = { isOver: () => false };

export const alone: Placement = { locate: async () => ({ lease: forever }), release() {} };
