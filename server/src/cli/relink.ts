import { parseArgs } from "node:util";
import { linksOf, publicUrlOf } from "../http/addresses.ts";
import { accessFor, newToken, tokensOf } from "../rooms/access.ts";
import { Journal } from "../store/journal.ts";
import { checkFolder, configOptions, configWith, noSuchTable, type Subcommand, withStore } from "./subcommand.ts";

export const relink: Subcommand = {
  usage: "relink ROOM [--data FOLDER]",
  help: `Prints a new GM link for a table whose link was lost or leaked. ROOM is the id in any of its links.
The old GM, invite and spectator links stop working; players keep their seats.`,
  async run(args) {
    const { values, positionals } = parseArgs({ args, options: configOptions, allowPositionals: true });
    const [room] = positionals;
    if (!room) throw new Error(`Name the table: affray ${relink.usage}`);
    const config = checkFolder(configWith(values));
    await withStore(config, async (store) => {
      const opened = await Journal.open(store, room);
      if (!opened) throw noSuchTable(room, config);
      const token = newToken();
      const access = accessFor(token, opened.access);
      if (!(await opened.journal.saveAccess(access)))
        throw new Error("The server opened the table just then. Try again.");
      console.log(linksOf(publicUrlOf(config, config.port).origin, room, tokensOf(access, token)).gm);
    });
  },
};
