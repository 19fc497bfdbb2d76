// All that Affray knows of what lies under a Colyseus client. Colyseus may have a different copy of `ws` than ours.
import type { IncomingMessage } from "node:http";
import type { Duplex } from "node:stream";
import { limits } from "@affray/shared/limits";
import { incoming, largeFrameBytes } from "@affray/shared/protocol/messages";
import { type Client, getMessageBytes, Protocol } from "@colyseus/core";
import { WebSocketTransport } from "@colyseus/ws-transport";
import type { WebSocket } from "ws";

/** With this much still unsent, a client is cut off. It loses nothing: on rejoining it gets the state and the log. */
const mostUnsentBytes = 8 * 2 ** 20;
const compressedBytesPerMs = 50_000;

/** A socket keeps its compressor once it has had a large frame, so the compressor is a small one. */
const perMessageDeflate = {
  threshold: largeFrameBytes,
  serverNoContextTakeover: true,
  clientNoContextTakeover: true,
  serverMaxWindowBits: 11,
  zlibDeflateOptions: { level: 3, memLevel: 4 },
};

const connections = new WeakMap<object, { socket: WebSocket; stream: Duplex }>();

export class Transport extends WebSocketTransport {
  constructor(pingInterval = 15_000) {
    super({ noServer: true, maxPayload: limits.frameBytes, pingInterval, perMessageDeflate });
    this.wss.prependListener("connection", (socket: WebSocket, request: IncomingMessage) => {
      connections.set(socket, { socket, stream: request.socket });
      // Colyseus takes only a pong as a sign of life, and its ping may be waiting behind a long download.
      socket.on("message", () => socket.emit("pong"));
    });
  }
}

/**
 * Everything that Colyseus or Affray sends a client goes through its `raw`. From now on, that cuts off a client
 * that does not read, announces a large frame, and lets the frames of one turn share a system call.
 */
export function superviseSending(client: Client): void {
  const connection = connections.get(client.ref);
  if (!connection) throw new Error("The client did not come through Affray's transport.");
  const { socket, stream } = connection;
  const send = client.raw.bind(client);
  client.raw = (frame, options, onSent) => {
    if (socket.bufferedAmount > mostUnsentBytes) cutOff(client, "slow");
    if (stream.writableCorked === 0) {
      stream.cork();
      process.nextTick(() => stream.uncork());
    }
    if (isLarge(frame)) send(getMessageBytes.raw(Protocol.ROOM_DATA, incoming, frame.length));
    send(frame, options, onSent);
  };
}

/** Closing politely would wait behind all that the client has not read. */
export function cutOff({ ref }: Client, reason: "slow" | "flood"): void {
  const socket = connections.get(ref)?.socket;
  if (!socket || socket.readyState !== socket.OPEN) return;
  socket.emit("cut-off", reason);
  socket.terminate();
}

/** About how long one socket takes to compress these. */
export function compressionMs(frames: readonly Uint8Array[]): number {
  return frames.filter(isLarge).reduce((sum, { length }) => sum + length / compressedBytesPerMs, 0);
}

function isLarge({ length }: Uint8Array): boolean {
  return length >= largeFrameBytes;
}
