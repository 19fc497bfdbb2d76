import { setImmediate as nextTurn } from "node:timers/promises";
import { parentPort, workerData } from "node:worker_threads";
import { createBirpc } from "birpc";
import { openDatabase } from "./sqlite-database.ts";
import { type FileTrouble, troubleOf, unless, whyNotOpened } from "./sqlite-errors.ts";
import { operationsOn } from "./sqlite-operations.ts";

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

type Write = { run(): unknown; resolve(output: unknown): void; reject(error: unknown): void };
const waiting: Write[] = [];
const runAll = database.transaction((group: readonly Write[]) => group.map(({ run }) => run())).immediate;

function commit(group: readonly Write[], isRetry = false): void {
  try {
    for (const [index, output] of runAll(group).entries()) group[index]?.resolve(output);
  } catch (error) {
    if (troubleOf(error) && !isRetry) retryApart(group);
    else for (const { reject } of group) reject(error);
  }
}

/** Nothing was written. A checkpoint lets the WAL start again, and one room's trouble must not be the others'. */
function retryApart(group: readonly Write[]): void {
  unless(["disk-full", "read-only", "damaged"], () => database.pragma("wal_checkpoint(PASSIVE)"));
  for (const write of group) commit([write], true);
}

/** The writes that arrived during the last commit share the next one, and so its fsync. Other calls wait behind it. */
function schedule(name: string, run: () => unknown): Promise<unknown> {
  if (!(name in writes)) return nextTurn().then(run);
  if (waiting.length === 0) setImmediate(() => commit(waiting.splice(0)));
  return new Promise((resolve, reject) => waiting.push({ run, resolve, reject }));
}

const fail = (error: unknown) => Promise.reject(troubleOf(error) ?? new Error(String(error)));

createBirpc(operations, {
  post: (message) => parentPort?.postMessage(message),
  on: (hear) => parentPort?.on("message", hear).postMessage("ready"),
  resolver:
    (name, operation) =>
    (...input) =>
      schedule(name, () => operation(...input)).catch(fail),
});
