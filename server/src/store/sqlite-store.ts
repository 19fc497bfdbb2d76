import { once } from "node:events";
import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Worker } from "node:worker_threads";
import { Refused, refuse } from "@affray/shared/refusal";
import pLimit from "p-limit";
import type { Logger } from "pino";
import { workerScript } from "../installation.ts";
import type { Operations, Reply } from "./sqlite-worker.ts";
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
  const call = callsTo(worker, logger);
  const append = call("append");
  const erase = erasingBy(call("eraseSome"));
  return {
    create: call("create"),
    async beginDraft(id, founding) {
      if (await call("readAccess")(id)) return "exists";
      if (await call("hasTraceOf")(id)) await call("discardDraft")(id).then(erase);
      const begun = await call("beginDraft")(id, founding);
      // What is left of an earlier room of this id is on damaged pages.
      if (begun === "exists")
        throw new Refused(refuse("conflict", "Its damaged copy is in the way: restore into a new folder."));
      return begun;
    },
    extendDraft: call("extendDraft"),
    publishDraft: call("publishDraft"),
    discardDraft: call("discardDraft"),
    listRooms: call("listRooms"),
    readRoom: call("readRoom"),
    readAccess: call("readAccess"),
    readEpochs: call("readEpochs"),
    // With no room for a new epoch, a table opens under its last. Each entry's seq still keeps out a second writer.
    open: (room) =>
      call("open")(room).catch((error) => (error instanceof Refused ? call("load")(room) : Promise.reject(error))),
    peek: call("load"),
    append: ({ room, epoch }, { seq, key, document }, mayUseReserve = false) =>
      append(room, epoch, seq, key, document, mayUseReserve),
    findByKey: call("findByKey"),
    read: call("read"),
    saveImage: call("saveImage"),
    readImage: call("readImage"),
    listImages: call("listImages"),
    saveLibrary: call("saveLibrary"),
    readLibrary: call("readLibrary"),
    measure: call("measure"),
    saveSnapshot: call("saveSnapshot"),
    saveAccess: call("saveAccess"),
    dropEntries: (fencingToken, founding) => call("dropEntries")(fencingToken, founding),
    dropImage: call("dropImage"),
    remove: call("remove"),
    erase,
    probe: call("probe"),
    async close() {
      await call("close")();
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

function callsTo(worker: Worker, logger: Logger | undefined) {
  const tell = troubleLog(logger);
  const waiting = new Map<number, { resolve(output: never): void; reject(error: Error): void }>();
  const closed = new Error("The store is closed.");
  let lastId = 0;
  let hasEnded = false;
  worker.on("message", ([id, output, failure, trouble]: Reply<never>) => {
    if (trouble || output === "store-full") tell(trouble ?? "store-full");
    if (failure) waiting.get(id)?.reject(trouble ? new Refused(storageRefusals[trouble]) : new Error(failure));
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
