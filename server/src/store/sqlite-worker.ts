import { parentPort, workerData } from "node:worker_threads";
import { createBirpc } from "birpc";
import { openDatabase } from "./sqlite-database.ts";
import { type FileTrouble, troubleOf, unless, whyNotOpened } from "./sqlite-errors.ts";
import { operationsOn } from "./sqlite-operations.ts";
import type { troubleLog } from "./troubles.ts";

// SQLite runs on this thread so that a slow disk never stalls the rooms.

function start() {
  try {
    const database = openDatabase(workerData.file, workerData.isReadOnly);
    return { database, ...operationsOn(database, workerData.caps) };
  } catch (error) {
    // SQLite's own errors lose their message on the way to the main thread.
    throw new Error(whyNotOpened(workerData.file, error));
  }
}

const { database, writes, others } = start();
const operations = { ...writes, ...others, close: () => void database.close() };

export type Operations = typeof operations;
export type Failure = FileTrouble | Error;
export type Listeners = { noteTrouble: ReturnType<typeof troubleLog> };

interface Call {
  isWrite: boolean;
  run(): unknown;
  resolve(output: unknown): void;
  reject(failure: Failure): void;
}

const waiting: Call[] = [];

const main = createBirpc<Listeners, Operations>(operations, {
  post: (message) => parentPort?.postMessage(message),
  on: (hear) => parentPort?.on("message", hear).postMessage("ready"),
  eventNames: ["noteTrouble"],
  resolver:
    (name, operation) =>
    (...input) =>
      new Promise((resolve, reject) => {
        const call = { isWrite: name in writes, run: () => operation(...input), resolve, reject };
        if (waiting.push(call) === 1) setImmediate(serve);
      }),
});

function answer(call: Call, output: unknown): void {
  if (output === "store-full") void main.noteTrouble(output);
  call.resolve(output);
}

function fail(call: Call, error: unknown): void {
  const trouble = troubleOf(error);
  if (trouble) void main.noteTrouble(trouble);
  call.reject(trouble ?? new Error(String(error)));
}

function runAlone(call: Call): void {
  try {
    answer(call, call.isWrite ? commit([call])[0] : call.run());
  } catch (error) {
    fail(call, error);
  }
}

const commit = database.transaction((calls: readonly Call[]) => calls.map((call) => call.run())).immediate;

/** The writes that arrived during the last commit share the next one, and so its fsync. The other calls follow. */
function serve(): void {
  const calls = waiting.splice(0);
  const group = calls.filter(({ isWrite }) => isWrite);
  for (const call of calls) if (!call.isWrite) setImmediate(runAlone, call);
  try {
    const outputs = group.length > 0 ? commit(group) : [];
    for (const [index, call] of group.entries()) answer(call, outputs[index]);
  } catch (error) {
    if (!troubleOf(error)) {
      for (const call of group) fail(call, error);
      return;
    }
    // Nothing was written. A checkpoint lets the WAL start again, and one room's trouble must not be the others'.
    unless(["disk-full", "read-only", "damaged"], () => database.pragma("wal_checkpoint(PASSIVE)"));
    for (const call of group) runAlone(call);
  }
}
