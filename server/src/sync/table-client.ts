import type { RoomMessages } from "@affray/shared/protocol/messages";
import type { Client } from "@colyseus/core";
import type { Auth } from "../rooms/live-room.ts";

/** Who a reservation was given to. */
export interface ClientAuth extends Auth {
  address: string;
}

export type TableClient = Client<{ auth: ClientAuth; messages: RoomMessages }>;
