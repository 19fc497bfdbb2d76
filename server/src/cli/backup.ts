import { createReadStream, createWriteStream, existsSync } from "node:fs";
import { rename, rm } from "node:fs/promises";
import { pipeline } from "node:stream/promises";
import { parseArgs } from "node:util";
import { granted } from "@affray/shared/refusal";
import { plural } from "@affray/shared/wording";
import { shaped } from "../archive/container.ts";
import { readArchive } from "../archive/reader.ts";
import { backedUpRoomSchema } from "../archive/stored-shapes.ts";
import { backupOf } from "../archive/writer.ts";
import { newId } from "../rooms/access.ts";
import { storageRefusals } from "../rooms/refusals.ts";
import type { NewStoredRoom } from "../store/store.ts";
import { checkFolder, configWith, dataOption, type Subcommand, withStore } from "./subcommand.ts";

export const backup: Subcommand = {
  usage: "backup FILE [--data FOLDER] [--overwrite]",
  help: `Writes every table, with its log, images and links, to FILE, which only you can read.
The server may be running. With REDIS_URL set, it reads the cluster's store.`,
  async run(args) {
    const options = { ...dataOption, overwrite: { type: "boolean" } } as const;
    const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
    const file = fileIn(positionals, backup);
    if (!values.overwrite && existsSync(file)) throw new Error(`${file} exists. Add --overwrite to replace it.`);
    const config = checkFolder(configWith(values));
    // A backup that fails half way must not take the place of one that did not.
    const partial = `${file}.${newId()}.partial`;
    let tables = 0;
    await withStore(config, (store) =>
      pipeline(
        backupOf(store, () => tables++),
        createWriteStream(partial, { mode: 0o600, flags: "wx", flush: true }),
      ),
    )
      .then(() => rename(partial, file))
      .finally(() => rm(partial, { force: true }));
    console.log(`Backed up ${plural(tables, "table")} to ${file}`);
  },
};

export const restore: Subcommand = {
  usage: "restore FILE [--data FOLDER] [--skip-existing]",
  help: `Adds the tables of a backup, under the same links. The server may be running.
It checks the whole file first, and never overwrites a table. With REDIS_URL set, it writes to the cluster's store.`,
  async run(args) {
    const options = { ...dataOption, "skip-existing": { type: "boolean" } } as const;
    const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
    const file = fileIn(positionals, restore);
    if (!existsSync(file)) throw new Error(`There is no file ${file}.`);
    const ids = new Set<string>();
    await eachRoomIn(file, ({ id }) => void ids.add(id));

    await withStore(configWith(values), async (store) => {
      const existing = (await store.listRooms()).filter((id) => ids.has(id));
      if (existing.length > 0 && !values["skip-existing"]) {
        const found = `The store already has ${existing.length} of the backup's ${plural(ids.size, "table")}`;
        throw new Error(`${found}, such as ${existing[0]}. Nothing was restored; --skip-existing restores the rest.`);
      }
      let restored = 0;
      await eachRoomIn(file, async (room) => {
        const outcome = await store.create(room);
        if (outcome === "stored") restored++;
        else if (outcome === "exists") console.log(`Left ${room.id} as it is.`);
        else {
          const cause = `Table ${room.id} does not fit. ${storageRefusals[outcome].error.message}`;
          throw new Error(`${cause} Restored ${plural(restored, "table")}; --skip-existing goes on from there.`);
        }
      });
      console.log(`Restored ${plural(restored, "table")}.`);
    });
  },
};

function fileIn([file, ...more]: string[], { usage }: Subcommand): string {
  if (!file || more.length > 0) throw new Error(`Name one file: affray ${usage}`);
  return file;
}

/** One room is in memory at a time. */
async function eachRoomIn(file: string, visit: (room: NewStoredRoom) => Promise<void> | void): Promise<void> {
  const refusal = await readArchive(createReadStream(file), {
    kind: "backup",
    onRoom: ({ contents, closing }) =>
      "deleted" in closing ? undefined : visit({ ...contents, ...shaped(backedUpRoomSchema, closing.room, "a table") }),
  });
  granted(refusal);
}
