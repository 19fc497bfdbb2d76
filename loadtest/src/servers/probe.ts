// Preloaded into every server that is measured, so that all are measured alike and none needs a hook of its own.
import { subscribe } from "node:diagnostics_channel";
import { writeFileSync } from "node:fs";
import { Session } from "node:inspector/promises";
import { Socket } from "node:net";
import { isMainThread } from "node:worker_threads";

export type Question = { ask: "read" | "collectGarbage" | "startProfile" } | { ask: "saveProfile"; file: string };

export interface Reading {
  /** User and system time of all threads. */
  cpuMicros: number;
  /** All that was written to accepted TCP sockets, with WebSocket framing. */
  bytesOut: number;
  residentBytes: number;
  /** The main thread's JavaScript heap. */
  heapBytes: number;
}

const sockets = new Set<Socket>();
const inspector = new Session();
let bytesOfClosed = 0;

function watch(message: unknown): void {
  const socket = message instanceof Object && "socket" in message && message.socket;
  if (!(socket instanceof Socket)) return;
  sockets.add(socket);
  socket.once("close", () => {
    sockets.delete(socket);
    bytesOfClosed += socket.bytesWritten;
  });
}

async function answer(question: Question): Promise<Reading> {
  if (question.ask === "collectGarbage") globalThis.gc?.();
  if (question.ask === "startProfile") {
    inspector.connect();
    await inspector.post("Profiler.enable");
    await inspector.post("Profiler.setSamplingInterval", { interval: 250 });
    await inspector.post("Profiler.start");
  }
  if (question.ask === "saveProfile") {
    writeFileSync(question.file, JSON.stringify((await inspector.post("Profiler.stop")).profile));
  }
  const { user, system } = process.cpuUsage();
  const { rss, heapUsed } = process.memoryUsage();
  const bytesOut = [...sockets].reduce((sum, { bytesWritten }) => sum + bytesWritten, bytesOfClosed);
  return { cpuMicros: user + system, bytesOut, residentBytes: rss, heapBytes: heapUsed };
}

// Worker threads inherit the preload.
if (isMainThread) {
  subscribe("net.server.socket", watch);
  process.on("message", async (question: Question) => process.send?.({ reply: await answer(question) }));
  process.once("disconnect", () => process.exit());
}
