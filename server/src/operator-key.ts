import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Logger } from "pino";
import type { Config } from "./config.ts";
import { newToken } from "./rooms/access.ts";

/** The configured key, or else the data folder's, which is made on first use. A cluster has no folder. */
export async function operatorKeyFor(config: Config, logger: Logger): Promise<string | undefined> {
  if (config.operatorKey !== undefined || config.redisUrl) return config.operatorKey;
  const file = join(config.dataFolder, "operator-key");
  const kept = (await readFile(file, "utf8").catch(() => "")).trim();
  if (/^[\w-]{32,}$/.test(kept)) return kept;
  const key = newToken();
  // A full disk must not keep the operator from starting the server to delete something.
  await writeFile(file, `${key}\n`, { mode: 0o600 }).catch((error: unknown) =>
    logger.warn({ reason: String(error) }, "The operator's key could not be kept, so it lasts only for this run"),
  );
  return key;
}
