import type { ParseArgsConfig } from "node:util";
import { isRefusal, type Refusal } from "@affray/shared/refusal";
import { type Config, readConfig } from "../config.ts";

export interface Subcommand {
  usage: string;
  /** What it does and its options, for `--help`. */
  help: string;
  run(args: string[]): Promise<void>;
}

export const dataOption = { data: { type: "string" } } satisfies ParseArgsConfig["options"];

/** On the command line a refusal ends the program, with its message. */
export function orExit<T>(result: T | Refusal): T {
  if (isRefusal(result)) throw new Error(result.error.message);
  return result;
}

/** Options on the command line outrank the environment. */
export function configWith({ host, port, data }: { host?: string; port?: string; data?: string }): Config {
  const { env } = process;
  return orExit(
    readConfig({ ...env, HOST: host ?? env.HOST, PORT: port ?? env.PORT, AFFRAY_DATA: data ?? env.AFFRAY_DATA }),
  );
}
