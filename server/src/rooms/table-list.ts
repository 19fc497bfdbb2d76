import { limits } from "@affray/shared/limits";
import type { ListedTable, TableList } from "@affray/shared/protocol/operator";
import { Refused } from "@affray/shared/refusal";
import { tableOf } from "@affray/shared/state/state";
import { decode } from "../store/documents.ts";
import { checkpointOf } from "../store/journal.ts";
import type { Store } from "../store/store.ts";
import { storageRefusals } from "../store/troubles.ts";

/** A page of the store's tables, by id. It only reads, so those in play are not disturbed. */
export async function listTables(store: Store, after: string): Promise<TableList> {
  const ids = (await store.listRooms()).filter((id) => id > after).sort();
  const page = ids.slice(0, limits.tablePage);
  const tables: ListedTable[] = [];
  for (const id of page) {
    const table = await describe(store, id).catch((error: unknown) => {
      if (!(error instanceof Refused && error.refusal === storageRefusals.damaged)) throw error;
      return { id, name: `Damaged table ${id}`, ruleset: null, players: [], bytes: 0, playedAt: null };
    });
    if (table) tables.push(table);
  }
  return { tables, next: ids.length > page.length ? (page.at(-1) ?? null) : null };
}

async function describe(store: Store, id: string): Promise<ListedTable | undefined> {
  const stored = await store.peek(id);
  if (!stored) return undefined;
  const founding = decode("founding", stored.founding);
  const { state, head } = checkpointOf(founding, stored);
  const [usage, [last]] = await Promise.all([store.measure(id), store.read(id, Math.max(0, head.seq - 1), 1)]);
  return {
    id,
    name: tableOf(state).name,
    ruleset: founding.ruleset,
    players: decode("access", stored.access).seats.map(({ name }) => name),
    bytes: usage.room,
    playedAt: last === undefined ? null : decode("entry", last).time,
  };
}
