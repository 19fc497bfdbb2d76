import type { RoomMessages } from "@affray/shared/protocol/messages";
import type { Client } from "@colyseus/core";
import type { Pass } from "../rooms/live-room.ts";

export interface Ticket extends Pass {
  address: string;
}

/** Only a client that has asked for packed entries has this. */
interface Packing {
  lastSent?: number | undefined;
}

export type Visitor = Client<{ auth: Ticket; messages: RoomMessages; userData: Packing }>;
