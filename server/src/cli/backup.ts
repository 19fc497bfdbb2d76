import { createReadStream, createWriteStream, existsSync } from "node:fs";
import { rename, rm } from "node:fs/promises";
import { pipeline } from "node:stream/promises";
import { parseArgs } from "node:util";
import { Refused } from "@affray/shared/refusal";
import { plural } from "@affray/shared/wording";
import { shaped } from "../files/archive/container.ts";
import { storeRoom } from "../files/archive/draft.ts";
import { type Part, readArchive } from "../files/archive/reader.ts";
import { backedUpRoomSchema } from "../files/archive/stored-shapes.ts";
import { type BackupReport, backupOf } from "../files/archive/writer.ts";
import { newId } from "../rooms/access.ts";
import type { Store } from "../store/store.ts";
import { checkFolder, configOptions, configWith, type Subcommand, withStore } from "./subcommand.ts";

export const backup: Subcommand = {
  usage: "backup FILE [--data FOLDER] [--overwrite]",
  help: `Writes every table, with its log, images and links, to FILE, which only you can read.
The server may be running. With REDIS_URL set, it reads the cluster's store.
If some tables are damaged, it saves the rest, names those and fails; it then replaces no earlier backup.`,
  async run(args) {
    const options = { ...configOptions, overwrite: { type: "boolean" } } as const;
    const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
    const file = fileIn(positionals, backup);
    if (!values.overwrite && existsSync(file)) throw new Error(`${file} exists. Add --overwrite to replace it.`);
    const config = checkFolder(configWith(values));
    // A backup that fails half way must not take the place of one that did not.
    const partial = `${file}.${newId()}.partial`;
    const report: BackupReport = { saved: 0, failed: [] };
    const write = (store: Store): Promise<void> =>
      pipeline(backupOf(store, report), createWriteStream(partial, { mode: 0o600, flags: "wx", flush: true }));
    try {
      await withStore(config, write, { isReadOnly: true });
      // The backup that is there may hold the last whole copy of a damaged table.
      const place = report.failed.length > 0 && existsSync(file) ? `${file}.incomplete` : file;
      await rename(partial, place);
      console.log(`Backed up ${plural(report.saved, "table")} to ${place}`);
    } finally {
      await rm(partial, { force: true });
    }
    if (report.failed.length > 0)
      throw new Error(`Not saved, being damaged in the data file: ${report.failed.join(", ")}`);
  },
};

export const restore: Subcommand = {
  usage: "restore FILE [--data FOLDER] [--skip-existing]",
  help: `Adds the tables of a backup, under the same links. The server may be running.
It checks the whole file first, and never overwrites a table. With REDIS_URL set, it writes to the cluster's store.`,
  async run(args) {
    const options = { ...configOptions, "skip-existing": { type: "boolean" } } as const;
    const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
    const file = fileIn(positionals, restore);
    if (!existsSync(file)) throw new Error(`There is no file ${file}.`);
    const rooms = await roomsIn(file);
    const ids = new Set(rooms.flatMap((room) => room?.id ?? []));

    await withStore(configWith(values), async (store) => {
      const existing = (await store.listRooms()).filter((id) => ids.has(id));
      if (existing.length > 0 && !values["skip-existing"]) {
        const found = `The store already has ${existing.length} of the backup's ${plural(ids.size, "table")}`;
        throw new Error(`${found}, such as ${existing[0]}. Nothing was restored; --skip-existing restores the rest.`);
      }
      let restored = 0;
      const parts = partsOf(file);
      for (const room of rooms) {
        if (!room || existing.includes(room.id)) {
          if (room) console.log(`Left ${room.id} as it is.`);
          await skipRoom(parts);
          continue;
        }
        await storeRoom(store, room.id, parts, () => room.access).catch(async (error: unknown) => {
          if (!(error instanceof Refused)) throw error;
          await store.erase().catch(() => {});
          const cause = `Table ${room.id} cannot be restored. ${error.message}`;
          throw new Error(`${cause} Restored ${plural(restored, "table")}; --skip-existing goes on from there.`);
        });
        restored++;
      }
      console.log(`Restored ${plural(restored, "table")}.`);
    });
  },
};

function fileIn([file, ...more]: string[], { usage }: Subcommand): string {
  if (!file || more.length > 0) throw new Error(`Name one file: affray ${usage}`);
  return file;
}

function partsOf(file: string): AsyncGenerator<Part> {
  return readArchive(createReadStream(file), "backup");
}

/** Checks the whole file, and gives its rooms in order. One that was begun but not saved is undefined. */
async function roomsIn(file: string): Promise<({ id: string; access: string } | undefined)[]> {
  const rooms = [];
  for await (const part of partsOf(file)) {
    if (!("closing" in part)) continue;
    rooms.push("deleted" in part.closing ? undefined : shaped(backedUpRoomSchema, part.closing.room, "a table"));
  }
  return rooms;
}

async function skipRoom(parts: AsyncIterator<Part>): Promise<void> {
  for (let next = await parts.next(); !next.done && !("closing" in next.value); ) next = await parts.next();
}
