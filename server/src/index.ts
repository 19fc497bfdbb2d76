// affray/server

import type { Ruleset } from "@affray/shared/engine/ruleset";
import { configWith } from "./cli/subcommand.ts";
import { startServer as start } from "./server.ts";

/** What is left out comes from the environment, as it does for `affray serve`. */
export interface ServerOptions {
  /** Every game to offer. By default, the four that ship with Affray. */
  rulesets?: readonly Ruleset[];
  /** 0 takes a free port. */
  port?: number;
  host?: string;
  dataFolder?: string;
}

export interface Server {
  url: string;
  port: number;
  close(): Promise<void>;
}

/** One server can run in a process at a time. */
export async function startServer({ rulesets, port, host, dataFolder }: ServerOptions = {}): Promise<Server> {
  const ids = rulesets?.map(({ id }) => id) ?? [];
  const repeated = ids.find((id, index) => ids.indexOf(id) < index);
  if (repeated !== undefined) throw new Error(`Two rulesets have the id "${repeated}".`);
  const server = await start(configWith({ host, port: port?.toString(), data: dataFolder }), { rulesets });
  return { url: server.url, port: server.port, close: server.close };
}
