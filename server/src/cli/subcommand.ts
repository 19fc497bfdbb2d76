import { existsSync } from "node:fs";
import { granted } from "@affray/shared/refusal";
import { slug } from "@affray/shared/wording";
import { type Config, configVariables, readConfig } from "../config.ts";
import { openStore } from "../store/open-store.ts";
import type { Store } from "../store/store.ts";

export interface Subcommand {
  usage: string;
  /** What it does and its options, for `--help`. */
  help: string;
  run(args: string[]): Promise<void>;
}

/** `AFFRAY_PUBLIC_URL` is `--public-url`. */
function flagFor(variable: string): string {
  return slug(variable.replace(/^AFFRAY_/, ""));
}

export const configOptions: Record<string, { type: "string"; multiple: boolean }> = Object.fromEntries(
  configVariables.map((variable) => [flagFor(variable), { type: "string", multiple: variable === "AFFRAY_GAME" }]),
);

/** Options on the command line outrank the environment. */
export function configWith(options: Record<string, unknown>): Config {
  const given = configVariables.map((name) => [name, options[flagFor(name)] ?? process.env[name]]);
  return granted(readConfig(Object.fromEntries(given)));
}

/** For a subcommand that adds no table, since opening a store would make its folder. */
export function checkFolder(config: Config): Config {
  if (!config.redisUrl && !existsSync(config.dataFolder)) throw new Error(`There is no folder ${config.dataFolder}.`);
  return config;
}

export function noSuchTable(room: string, { redisUrl, dataFolder }: Config): Error {
  return new Error(`There is no table "${room}" in ${redisUrl ? "Redis" : dataFolder}.`);
}

export async function withStore(
  config: Config,
  work: (store: Store) => Promise<void>,
  { isReadOnly = false } = {},
): Promise<void> {
  const store = await openStore(config, undefined, isReadOnly);
  await work(store).finally(() => store.close());
}
