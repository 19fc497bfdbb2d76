// affray/server

import type { Ruleset } from "@affray/shared/engine/ruleset";
import { configWith } from "./cli/subcommand.ts";
import { startServer as start } from "./server.ts";

/** What is left out comes from the environment, as it does for `affray serve`. */
export interface ServerOptions {
  /** The paths of game modules to add, as `--game` takes them. */
  games?: readonly string[];
  /** The games to offer besides those. By default, all that ship with Affray. A browser cannot run one of your own. */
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
export async function startServer({ games, rulesets, port, host, dataFolder }: ServerOptions = {}): Promise<Server> {
  const server = await start(configWith({ host, port: port?.toString(), data: dataFolder, game: games }), { rulesets });
  return { url: server.url, port: server.port, close: server.close };
}
