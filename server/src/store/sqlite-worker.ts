import { type MessagePort, parentPort, receiveMessageOnPort, workerData } from "node:worker_threads";
import { openDatabase } from "./sqlite-database.ts";
import { operationsOn } from "./sqlite-operations.ts";

// SQLite runs on this thread so that a slow disk never stalls the rooms.

const database = openDatabase(workerData.file);
const { writes, reads } = operationsOn(database, workerData.caps);
const operations = { ...writes, ...reads, close: () => void database.close() };

export type Operations = typeof operations;
/** Lists, since they cross between threads for much less than objects do. */
export type Call = [id: number, name: keyof Operations, ...input: unknown[]];
export type Reply<Output> = [id: number, output: Output, failure?: string];

function run(calls: readonly Call[]): Reply<unknown>[] {
  return calls.map(([id, name, ...input]) => [id, Reflect.apply(operations[name], undefined, input)]);
}

const commit = database.transaction(run).immediate;

function answer(port: MessagePort, calls: readonly Call[], carryOut: typeof run): void {
  try {
    for (const reply of carryOut(calls)) port.postMessage(reply);
  } catch (error) {
    for (const [id] of calls) port.postMessage([id, undefined, String(error)]);
  }
}

/** The writes that arrived during the last commit share the next one, and so its fsync. */
function serve(port: MessagePort, first: Call): void {
  const [group, others]: [Call[], Call[]] = [[], []];
  for (let call: Call | undefined = first; call; call = receiveMessageOnPort(port)?.message) {
    (call[1] in writes ? group : others).push(call);
  }
  if (group.length > 0) answer(port, group, commit);
  for (const call of others) answer(port, [call], run);
}

const port = parentPort;
port?.on("message", (call: Call) => serve(port, call)).postMessage("ready");
