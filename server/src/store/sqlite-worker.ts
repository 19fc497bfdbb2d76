import { parentPort, workerData } from "node:worker_threads";
import { createBirpc } from "birpc";
import { openDatabase } from "./sqlite-database.ts";
import { operationsOn } from "./sqlite-operations.ts";
import type { Store } from "./store.ts";

// SQLite runs on this thread so that a slow disk never stalls the rooms.

interface Write {
  /** Runs inside the transaction, and returns what to do once that has been committed. */
  run(): () => void;
  fail(error: unknown): void;
}

const database = openDatabase(workerData.file);
const { writes, reads } = operationsOn(database, workerData.caps);
const commit = database.transaction((group: Write[]) => group.map(({ run }) => run()));
const waiting: Write[] = [];

/** The writes that arrived during the last commit share the next one, and so its fsync. */
function commitWaiting(): void {
  const group = waiting.splice(0);
  try {
    for (const acknowledge of commit.immediate(group)) acknowledge();
  } catch (error) {
    for (const { fail } of group) fail(error);
  }
}

function grouped<Input extends unknown[], Output>(operation: (...input: Input) => Output) {
  return (...input: Input): Promise<Output> =>
    new Promise((resolve, fail) => {
      const run = (): (() => void) => {
        const output = operation(...input);
        return () => resolve(output);
      };
      if (waiting.push({ run, fail }) === 1) setImmediate(commitWaiting);
    });
}

const store: Store = {
  ...reads,
  create: grouped(writes.create),
  open: grouped(writes.open),
  append: grouped(writes.append),
  saveImage: grouped(writes.saveImage),
  saveSnapshot: grouped(writes.saveSnapshot),
  saveAccess: grouped(writes.saveAccess),
  remove: grouped(writes.remove),
  probe: grouped(writes.probe),
  async close() {
    commitWaiting();
    database.close();
  },
};

createBirpc(store, {
  post: (message) => parentPort?.postMessage(message),
  on: (receive) => parentPort?.on("message", receive),
  // SQLite's own error class loses its message on the way to the other thread.
  serialize: (message) => (message.e ? { ...message, e: new Error(String(message.e)) } : message),
});
parentPort?.postMessage("ready");
