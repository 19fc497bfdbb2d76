import { once } from "node:events";
import { Protocol } from "@colyseus/core";
import { expect, onTestFinished } from "vitest";
import { WebSocket } from "ws";
import { granted } from "./rooms.ts";

/** Joins with no SDK and no compression, and keeps every frame from the very first. */
export async function rawSocket(api) {
  const { processId, roomId, sessionId, publicAddress } = (await granted(api.join())).reservation;
  const socket = new WebSocket(
    `ws://${publicAddress ?? new URL(api.url).host}/${processId}/${roomId}?sessionId=${sessionId}`,
    { perMessageDeflate: false },
  );
  onTestFinished(() => socket.terminate());
  const frames = [];
  socket.on("message", (frame) => frames.push(frame)).on("error", () => {});
  const closed = new Promise((resolve) => socket.once("close", resolve));
  await once(socket, "message");
  socket.send(Uint8Array.of(Protocol.JOIN_ROOM));
  await expect.poll(() => frames.some((frame) => frame[0] === Protocol.ROOM_STATE)).toBe(true);
  return { socket, frames, closed, text: () => Buffer.concat(frames).toString("latin1") };
}

let markers = 0;

/**
 * The frames that each socket was sent while `action` ran. A chat line before and after marks the span,
 * so the test waits for something that must come, and not for a time in which nothing does.
 */
export async function framesDuring(room, sockets, action) {
  async function mark() {
    const text = `marker ${++markers}.`;
    await room.play({ type: "chat", text });
    for (const { frames } of sockets) await expect.poll(() => frames.at(-1).includes(text), { interval: 5 }).toBe(true);
    return sockets.map(({ frames }) => frames.length);
  }
  const starts = await mark();
  await action();
  const ends = await mark();
  // The closing marker is a patch and an entry.
  return sockets.map(({ frames }, index) => frames.slice(starts[index], ends[index] - 2));
}
