import type { IncomingMessage } from "node:http";
import type { Duplex } from "node:stream";
import type { Client } from "@colyseus/core";
import { type TransportOptions, WebSocketTransport } from "@colyseus/ws-transport";
import { Sender, WebSocket } from "ws";

declare module "ws" {
  const Sender: { frame(data: Uint8Array, options: { fin: true; opcode: 2; mask: false; rsv1: false }): Uint8Array[] };
}

/** With this much still unsent, a client is cut off. It loses nothing: on rejoining it gets the state and the log. */
const mostUnsentBytes = 8 * 1024 * 1024;

const streams = new WeakMap<object, Duplex>();

/** Remembers the stream under each WebSocket. Messages are never compressed, so `ws` holds none back from it. */
export class Transport extends WebSocketTransport {
  constructor(options: TransportOptions) {
    super({ ...options, perMessageDeflate: false });
    this.wss.prependListener("connection", (socket: WebSocket, request: IncomingMessage) =>
      streams.set(socket, request.socket),
    );
  }
}

/** Messages framed once, so that any number of clients can each be sent them all in one system call. */
export function framed(messages: readonly Uint8Array[]): Buffer {
  const parts: Uint8Array[] = [];
  for (const message of messages)
    parts.push(...Sender.frame(message, { fin: true, opcode: 2, mask: false, rsv1: false }));
  return Buffer.concat(parts);
}

export function sendFramed(client: Client, frames: Buffer): void {
  if (isSlow(client)) cutOff(client, "slow");
  else if (client.ref instanceof WebSocket && client.ref.readyState === WebSocket.OPEN)
    streams.get(client.ref)?.write(frames);
}

/** Holds a client's writes until the promises now settling have run, so that its answer shares their system call. */
export function holdBriefly({ ref }: Client): void {
  const stream = streams.get(ref);
  stream?.cork();
  process.nextTick(() => stream?.uncork());
}

export function isSlow({ ref }: Client): boolean {
  return ref instanceof WebSocket && ref.bufferedAmount > mostUnsentBytes;
}

/** Closing politely would wait behind all that the client has not read. */
export function cutOff({ ref }: Client, reason: "slow" | "flood"): void {
  if (!(ref instanceof WebSocket) || ref.readyState !== WebSocket.OPEN) return;
  ref.emit("cut-off", reason);
  ref.terminate();
}
