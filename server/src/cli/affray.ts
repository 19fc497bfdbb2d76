#!/usr/bin/env node
import { packageVersion } from "../installation.ts";
import { backup, restore } from "./backup.ts";
import { deleteTable } from "./delete.ts";
import { join } from "./join.ts";
import { relink } from "./relink.ts";
import { serve } from "./serve.ts";
import type { Subcommand } from "./subcommand.ts";

const subcommands = new Map<string, Subcommand>(
  Object.entries({ serve, join, backup, restore, relink, delete: deleteTable }),
);

function helpFor({ usage, help }: Subcommand): string {
  return `affray ${usage}\n${help.replace(/^/gm, "    ")}`;
}

async function main([name = "--help", ...args]: string[]): Promise<void> {
  const isHelp = (arg: string): boolean => arg === "--help" || arg === "-h";
  if (name === "--version" || name === "-v") return console.log(packageVersion());
  if (isHelp(name)) {
    const title = "Affray, a combat server for tabletop games.";
    return console.log([title, ...Array.from(subcommands.values(), helpFor), "affray --help | --version"].join("\n\n"));
  }
  const subcommand = subcommands.get(name);
  if (!subcommand) throw new Error(`There is no command "${name}". Try affray --help.`);
  return args.some(isHelp) ? console.log(helpFor(subcommand)) : subcommand.run(args);
}

main(process.argv.slice(2)).catch((error: unknown) => {
  console.error(`affray: ${error instanceof Error ? error.message : error}`);
  process.exit(1);
});
