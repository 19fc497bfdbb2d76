import { once } from "node:events";
import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import { Worker } from "node:worker_threads";
import { createBirpc } from "birpc";
import { workerScript } from "../installation.ts";
import type { StorageCaps, Store } from "./store.ts";

export async function openSqliteStore(folder: string, caps: StorageCaps): Promise<Store> {
  // The journal holds every secret of every table.
  await mkdir(folder, { recursive: true, mode: 0o700 });
  const worker = new Worker(workerScript("sqlite-worker"), {
    workerData: { file: join(folder, "affray.sqlite"), caps },
  });
  await once(worker, "message");
  const remote = createBirpc<Store>(
    {},
    { post: (message) => worker.postMessage(message), on: (receive) => worker.on("message", receive), timeout: -1 },
  );
  return {
    create: remote.create,
    listRooms: remote.listRooms,
    readRoom: remote.readRoom,
    readAccess: remote.readAccess,
    readEpochs: remote.readEpochs,
    open: remote.open,
    append: remote.append,
    findByKey: remote.findByKey,
    read: remote.read,
    saveImage: remote.saveImage,
    readImage: remote.readImage,
    listImages: remote.listImages,
    saveSnapshot: remote.saveSnapshot,
    saveAccess: remote.saveAccess,
    remove: remote.remove,
    probe: remote.probe,
    async close() {
      await remote.close();
      remote.$close();
      await worker.terminate();
    },
  };
}
