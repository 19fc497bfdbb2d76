import { once } from "node:events";
import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import { Worker } from "node:worker_threads";
import { workerScript } from "../installation.ts";
import type { Operations, Reply } from "./sqlite-worker.ts";
import type { StorageCaps, Store } from "./store.ts";

export async function openSqliteStore(folder: string, caps: StorageCaps): Promise<Store> {
  // The journal holds every secret of every table.
  await mkdir(folder, { recursive: true, mode: 0o700 });
  const worker = new Worker(workerScript("sqlite-worker"), {
    workerData: { file: join(folder, "affray.sqlite"), caps },
  });
  await once(worker, "message");
  const call = callsTo(worker);
  const append = call("append");
  return {
    create: call("create"),
    listRooms: call("listRooms"),
    readRoom: call("readRoom"),
    readAccess: call("readAccess"),
    readEpochs: call("readEpochs"),
    open: call("open"),
    append: ({ room, epoch }, { seq, key, document }) => append(room, epoch, seq, key, document),
    findByKey: call("findByKey"),
    read: call("read"),
    saveImage: call("saveImage"),
    readImage: call("readImage"),
    listImages: call("listImages"),
    saveSnapshot: call("saveSnapshot"),
    saveAccess: call("saveAccess"),
    remove: call("remove"),
    probe: call("probe"),
    async close() {
      await call("close")();
      await worker.terminate();
    },
  };
}

function callsTo(worker: Worker) {
  const waiting = new Map<number, { resolve(output: never): void; reject(error: Error): void }>();
  const closed = new Error("The store is closed.");
  let lastId = 0;
  let hasEnded = false;
  worker.on("message", ([id, output, failure]: Reply<never>) => {
    if (failure) waiting.get(id)?.reject(new Error(failure));
    else waiting.get(id)?.resolve(output);
    waiting.delete(id);
  });
  worker.once("exit", () => {
    hasEnded = true;
    for (const { reject } of waiting.values()) reject(closed);
  });
  return <Name extends keyof Operations>(name: Name) =>
    (...input: Parameters<Operations[Name]>): Promise<ReturnType<Operations[Name]>> =>
      new Promise((resolve, reject) => {
        if (hasEnded) throw closed;
        waiting.set(++lastId, { resolve, reject });
        worker.postMessage([lastId, name, ...input]);
      });
}
