import { isRefusal } from "@affray/shared/refusal";
import { delMany, getMany, set } from "idb-keyval";
import { toast } from "../../../design/toasts.tsx";
import { knownTables } from "../../../home/known-tables.ts";
import type { Table } from "../../table.ts";
import { loadLibrary } from "./stored-library.ts";

/**
 * Version 0.1 kept one library for each game in the browser, shared by all its tables. Each table that had the use of
 * it gets it once, when it is next opened, and the browser's copy goes when the last has it.
 */
export async function moveBrowserLibrary(table: Table, room: string): Promise<void> {
  const libraryKey = `affray:library:${table.ruleset.id}`;
  const waitingKey = `${libraryKey}:waiting`;
  const [library, noted] = await getMany([libraryKey, waitingKey]);
  const sharers = knownTables().filter(({ holder, game }) => holder === "gm" && game === table.ruleset.name);
  const waiting: string[] = noted ?? [room, ...sharers.map((each) => each.room)];
  if (!library || !waiting.includes(room)) return;

  const { outcome, notes = [] } = await loadLibrary(table, new Blob([JSON.stringify(library)]), { namesakes: "keep" });
  if (isRefusal(outcome)) return toast(`Your library is still only in this browser. ${outcome.error.message}`);
  toast(["Your library has moved from this browser to the table.", ...notes].join(" "));
  const others = waiting.filter((each) => each !== room);
  // What the table would not take must not be lost.
  await (others.length > 0 || notes.length > 0 ? set(waitingKey, others) : delMany([libraryKey, waitingKey]));
}
