import type { Client } from "@colyseus/core";
import { WebSocket } from "ws";

/** With this much still unsent, a client is cut off. It loses nothing: on rejoining it gets the state and the log. */
const mostUnsentBytes = 8 * 1024 * 1024;

export function isSlow({ ref }: Client): boolean {
  return ref instanceof WebSocket && ref.bufferedAmount > mostUnsentBytes;
}

/** Closing politely would wait behind all that the client has not read. */
export function cutOff({ ref }: Client, reason: "slow" | "flood"): void {
  if (!(ref instanceof WebSocket) || ref.readyState !== WebSocket.OPEN) return;
  ref.emit("cut-off", reason);
  ref.terminate();
}

export function sendFrames(clients: readonly Client[], frames: readonly Uint8Array[]): void {
  for (const client of clients) {
    if (isSlow(client)) cutOff(client, "slow");
    else for (const frame of frames) client.raw(frame);
  }
}
