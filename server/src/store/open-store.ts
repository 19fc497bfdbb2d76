import type { Config } from "../config.ts";
import { openSqliteStore } from "./sqlite-store.ts";
import type { Store } from "./store.ts";

/** The store that the configuration names. */
export function openStore({ dataFolder, storageCaps }: Config): Promise<Store> {
  return openSqliteStore(dataFolder, storageCaps);
}
