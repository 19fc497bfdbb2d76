import { type MessagePort, parentPort, receiveMessageOnPort, workerData } from "node:worker_threads";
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
/** Lists, since they cross between threads for much less than objects do. */
export type Call = [id: number, name: keyof Operations, ...input: unknown[]];
export type Reply<Output> = [id: number, output: Output, failure?: string, trouble?: FileTrouble | undefined];

function run([id, name, ...input]: Call): Reply<unknown> {
  return [id, Reflect.apply(operations[name], undefined, input)];
}

function failed([id]: Call, error: unknown): Reply<unknown> {
  return [id, undefined, String(error), troubleOf(error)];
}

function runAlone(call: Call, carryOut = run): Reply<unknown> {
  try {
    return carryOut(call);
  } catch (error) {
    return failed(call, error);
  }
}

const commitOne = database.transaction(run).immediate;
const commitAll = database.transaction((calls: readonly Call[]) => calls.map(run)).immediate;

function commit(calls: readonly Call[]): Reply<unknown>[] {
  try {
    return commitAll(calls);
  } catch (error) {
    if (!troubleOf(error)) return calls.map((call) => failed(call, error));
    // Nothing was written. A checkpoint lets the WAL start again, and one room's trouble must not be the others'.
    unless(["disk-full", "read-only", "damaged"], () => database.pragma("wal_checkpoint(PASSIVE)"));
    return calls.map((call) => runAlone(call, commitOne));
  }
}

/** The writes that arrived during the last commit share the next one, and so its fsync. */
function serve(port: MessagePort, first: Call): void {
  const [group, rest]: [Call[], Call[]] = [[], []];
  for (let call: Call | undefined = first; call; call = receiveMessageOnPort(port)?.message) {
    (call[1] in writes ? group : rest).push(call);
  }
  if (group.length > 0) for (const reply of commit(group)) port.postMessage(reply);
  for (const call of rest) port.postMessage(runAlone(call));
}

const port = parentPort;
port?.on("message", (call: Call) => serve(port, call)).postMessage("ready");
