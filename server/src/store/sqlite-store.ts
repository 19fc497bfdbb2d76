import { once } from "node:events";
import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import { Worker } from "node:worker_threads";
import { createBirpc } from "birpc";
import { workerScript } from "../installation.ts";
import type { Store } from "./store.ts";

export function databaseFile(folder: string): string {
  return join(folder, "affray.sqlite");
}

export async function openSqliteStore(folder: string): Promise<Store> {
  // The journal holds every secret of every table.
  await mkdir(folder, { recursive: true, mode: 0o700 });
  const worker = new Worker(workerScript("sqlite-worker"), { workerData: databaseFile(folder) });
  await once(worker, "message");
  const remote = createBirpc<Store>(
    {},
    { post: (message) => worker.postMessage(message), on: (receive) => worker.on("message", receive), timeout: -1 },
  );
  const { create, listRooms, readAccess, open, append, findByKey, read, saveSnapshot, saveAccess, remove } = remote;
  return {
    ...{ create, listRooms, readAccess, open, append, findByKey, read, saveSnapshot, saveAccess, remove },
    async close() {
      await remote.close();
      remote.$close();
      await worker.terminate();
    },
  };
}
