import { existsSync } from "node:fs";
import type { ParseArgsConfig } from "node:util";
import { granted } from "@affray/shared/refusal";
import { type Config, readConfig } from "../config.ts";
import { openStore } from "../store/open-store.ts";
import type { Store } from "../store/store.ts";

export interface Subcommand {
  usage: string;
  /** What it does and its options, for `--help`. */
  help: string;
  run(args: string[]): Promise<void>;
}

export const dataOption = { data: { type: "string" } } satisfies ParseArgsConfig["options"];

/** Options on the command line outrank the environment. */
export function configWith({ host, port, data }: { host?: string; port?: string; data?: string }): Config {
  const { env } = process;
  return granted(
    readConfig({ ...env, HOST: host ?? env.HOST, PORT: port ?? env.PORT, AFFRAY_DATA: data ?? env.AFFRAY_DATA }),
  );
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
