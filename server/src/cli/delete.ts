import { parseArgs } from "node:util";
import { checkFolder, configOptions, configWith, noSuchTable, type Subcommand, withStore } from "./subcommand.ts";

export const deleteTable: Subcommand = {
  usage: "delete ROOM [--data FOLDER]",
  help: `Deletes a table for good, even one too damaged to open. ROOM is the id in any of its links.
The server may be running.`,
  async run(args) {
    const { values, positionals } = parseArgs({ args, options: configOptions, allowPositionals: true });
    const [room, ...more] = positionals;
    if (!room || more.length > 0) throw new Error(`Name one table: affray ${deleteTable.usage}`);
    const config = checkFolder(configWith(values));
    await withStore(config, async (store) => {
      const [epoch = 0] = await store.readEpochs([room]);
      if (!(await store.remove({ room, epoch }))) throw noSuchTable(room, config);
      await store.erase();
      console.log(`Deleted ${room}.`);
    });
  },
};
