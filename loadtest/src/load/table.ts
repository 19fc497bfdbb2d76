import type { Refusal } from "@affray/shared/refusal";

/** `attack` has one target. `upkeep` is the GM raising the fallen or answering a prompt. `number` is a baseline's. */
export type IntentKind = "attack" | "areaAttack" | "move" | "endTurn" | "upkeep" | "number";

export interface Intent {
  kind: IntentKind;
  /** Settles once the sender has applied the new state, or has been refused. */
  send(): Promise<Refusal | undefined>;
}

/** One room with its clients, on any of the servers. It takes one intent at a time. */
export interface Table {
  /** Choosing is apart from sending, so that a bot's thinking is not counted as the server's latency. */
  choose(): Promise<Intent>;
  /** Throws unless every client has got and applied all that was played. */
  verify(): Promise<void>;
  leave(): void;
}

export const clientsPerRoom = 6;
