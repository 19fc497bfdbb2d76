import { parseArgs } from "node:util";
import { playInTerminal } from "@affray/client/terminal/session";
import { granted } from "@affray/shared/refusal";
import type { Subcommand } from "./subcommand.ts";

export const join: Subcommand = {
  usage: "join LINK [--name NAME]",
  help: `Plays at a table from the terminal. LINK is any of its links, in quotes.
An invite link makes a new seat called NAME, and prints the link that returns to it. Type help once inside.`,
  async run(args) {
    const { values, positionals } = parseArgs({ args, options: { name: { type: "string" } }, allowPositionals: true });
    const [link] = positionals;
    if (!link) throw new Error(`Give a link: affray ${join.usage}`);
    process.exitCode = granted(await playInTerminal(link, { ...values, input: process.stdin, output: process.stdout }));
  },
};
