import { parentPort, workerData } from "node:worker_threads";
import { createBirpc } from "birpc";
import { openDatabase, operationsOn } from "./sqlite-database.ts";
import type { Store } from "./store.ts";

// SQLite runs on this thread so that a slow disk never stalls the rooms.

interface Write {
  /** Runs inside the transaction, and returns what to do once that has been committed. */
  run(): () => void;
  fail(error: unknown): void;
}

const database = openDatabase(workerData);
const operations = operationsOn(database);
const commit = database.transaction((writes: Write[]) => writes.map(({ run }) => run()));
const waiting: Write[] = [];

/** The writes that arrived during the last commit share the next one, and so its fsync. */
function commitWaiting(): void {
  const writes = waiting.splice(0);
  try {
    for (const acknowledge of commit.immediate(writes)) acknowledge();
  } catch (error) {
    for (const { fail } of writes) fail(error);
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
  create: grouped(operations.create),
  open: grouped(operations.open),
  append: grouped(operations.append),
  saveSnapshot: grouped(operations.saveSnapshot),
  saveAccess: grouped(operations.saveAccess),
  remove: grouped(operations.remove),
  listRooms: async () => operations.listRooms(),
  readAccess: async (room) => operations.readAccess(room),
  findByKey: async (room, key) => operations.findByKey(room, key),
  read: async (room, after, limit) => operations.read(room, after, limit),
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
