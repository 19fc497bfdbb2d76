import { type Refusal, refuse } from "@affray/shared/refusal";
import type { Logger } from "pino";
import type { Full } from "./store.ts";

/** Why a store has certainly not done what it was asked. */
export type Trouble = Full | "disk-full" | "read-only" | "damaged";

/** None is `unavailable`, which clients answer by trying again until the command fires, however late. */
export const storageRefusals: Record<Trouble, Refusal> = {
  "room-full": refuse(
    "too-large",
    "This table has used all the storage that the server gives one table (AFFRAY_ROOM_STORAGE_MB). Its GM can free some under Storage, in the menu.",
  ),
  "store-full": refuse(
    "too-large",
    "The server's storage is full (AFFRAY_STORAGE_MB, or Redis's maxmemory), so nothing was saved. Its operator can make room.",
  ),
  "disk-full": refuse("too-large", "The server's disk is full, so nothing was saved. Its operator can make room."),
  "read-only": refuse("conflict", "The server may not write to its data file, so nothing was saved."),
  damaged: refuse(
    "conflict",
    "Part of this table is damaged in the server's data file. Its operator can restore it from a backup.",
  ),
};

const advice: Record<Exclude<Trouble, "room-full">, string> = {
  "store-full": "The store is full, so commands are refused. Raise AFFRAY_STORAGE_MB or Redis's maxmemory",
  "disk-full": "The disk is full or takes no more, so commands are refused. Free some space",
  "read-only": "The data file is read-only, so commands are refused",
  damaged: "The data file is damaged. affray backup saves the tables that are whole, and names the others",
};

const repeatMs = 60 * 60_000;

/** Tells the operator of each trouble once an hour, however many calls meet it. */
export function troubleLog(logger: Logger | undefined): (trouble: keyof typeof advice) => void {
  const toldAt = new Map<Trouble, number>();
  return (trouble) => {
    if (performance.now() - (toldAt.get(trouble) ?? -Infinity) < repeatMs) return;
    toldAt.set(trouble, performance.now());
    logger?.error(advice[trouble]);
  };
}
