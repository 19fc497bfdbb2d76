import { once } from "node:events";
import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Worker } from "node:worker_threads";
import { Refused, refuse } from "@affray/shared/refusal";
import { type BirpcReturn, createBirpc } from "birpc";
import pLimit from "p-limit";
import type { Logger } from "pino";
import { workerScript } from "../installation.ts";
import type { Failure, Operations } from "./sqlite-worker.ts";
import type { StorageCaps, Store } from "./store.ts";
import { storageRefusals, troubleLog } from "./troubles.ts";

const stepsOfRest = 10;

interface Options {
  logger?: Logger | undefined;
  /** The caller will only read, so the file is left just as it is. */
  isReadOnly?: boolean;
}

export async function openSqliteStore(
  folder: string,
  caps: StorageCaps,
  { logger, isReadOnly = false }: Options = {},
): Promise<Store> {
  // The journal holds every secret of every table.
  await mkdir(folder, { recursive: true, mode: 0o700 });
  const worker = new Worker(workerScript("sqlite-worker"), {
    workerData: { file: join(folder, "affray.sqlite"), caps, isReadOnly },
  });
  await once(worker, "message");
  const sqlite = callsTo(worker, logger);
  const erase = erasingBy(sqlite.eraseSome);
  return {
    create: sqlite.create,
    async beginDraft(id, founding) {
      if (await sqlite.readAccess(id)) return "exists";
      if (await sqlite.hasTraceOf(id)) await sqlite.discardDraft(id).then(erase);
      const begun = await sqlite.beginDraft(id, founding);
      // What is left of an earlier room of this id is on damaged pages.
      if (begun === "exists")
        throw new Refused(refuse("conflict", "Its damaged copy is in the way: restore into a new folder."));
      return begun;
    },
    extendDraft: sqlite.extendDraft,
    publishDraft: sqlite.publishDraft,
    discardDraft: sqlite.discardDraft,
    listRooms: sqlite.listRooms,
    readRoom: sqlite.readRoom,
    readAccess: sqlite.readAccess,
    readEpochs: sqlite.readEpochs,
    // With no room for a new epoch, a table opens under its last. Each entry's seq still keeps out a second writer.
    open: (room) =>
      sqlite.open(room).catch((error) => (error instanceof Refused ? sqlite.load(room) : Promise.reject(error))),
    peek: sqlite.load,
    append: sqlite.append,
    findByKey: sqlite.findByKey,
    read: sqlite.read,
    saveImage: sqlite.saveImage,
    readImage: sqlite.readImage,
    listImages: sqlite.listImages,
    saveLibrary: sqlite.saveLibrary,
    readLibrary: sqlite.readLibrary,
    measure: sqlite.measure,
    saveSnapshot: sqlite.saveSnapshot,
    saveAccess: sqlite.saveAccess,
    dropEntries: (fencingToken, founding) => sqlite.dropEntries(fencingToken, founding),
    dropImage: sqlite.dropImage,
    remove: sqlite.remove,
    erase,
    probe: sqlite.probe,
    async close() {
      await sqlite.close();
      await worker.terminate();
    },
  };
}

/** An erasure can end in one long step. The next rests in proportion, so that deleting often cannot hog the file. */
function erasingBy(step: () => Promise<boolean>): () => Promise<void> {
  const inTurn = pLimit(1);
  let restUntil = 0;
  return () =>
    inTurn(async () => {
      await sleep(Math.max(0, restUntil - performance.now()));
      for (let hasMore = true; hasMore; ) {
        const start = performance.now();
        hasMore = await step();
        restUntil = Math.max(restUntil, start + stepsOfRest * (performance.now() - start));
      }
    });
}

function callsTo(worker: Worker, logger: Logger | undefined): BirpcReturn<Operations> {
  const tell = troubleLog(logger);
  function fail(failure: Failure): never {
    if (typeof failure !== "string") throw failure;
    tell(failure);
    throw new Refused(storageRefusals[failure]);
  }
  const sqlite = createBirpc<Operations>(
    {},
    {
      post: (message) => worker.postMessage(message),
      on: (hear) => worker.on("message", hear),
      timeout: -1,
      onRequest: (request, send) => send(request).then((got) => (got === "store-full" ? tell(got) : undefined), fail),
    },
  );
  worker.once("exit", () => sqlite.$close(new Error("The store is closed.")));
  return sqlite;
}
