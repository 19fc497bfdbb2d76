import type { CreatedRoom } from "@affray/shared/protocol/calls";
import type { ListedTable, TableList, TunnelStatus } from "@affray/shared/protocol/operator";
import { operatorFragment } from "@affray/shared/protocol/operator";
import { isRefusal, type Refusal } from "@affray/shared/refusal";
import { call } from "../connection/transfer.ts";
import { browserMemory } from "../design/storage.ts";

const stored = "affray:operator-key";
/** For a browser that stores nothing. */
let takenHere: string | undefined;

export function operatorKey(): string | undefined {
  return takenHere ?? browserMemory.get(stored);
}

/** Moves the key out of the address bar, since people stream their screens. It is kept once the server has taken it. */
export function takeOperatorKey(): void {
  if (!location.hash.startsWith(operatorFragment)) return;
  takenHere = location.hash.slice(operatorFragment.length).replace(/[^!-~]/g, "");
  history.replaceState(null, "", location.pathname + location.search);
}

async function asOperator<T>(method: string, path: string, body?: unknown): Promise<T | Refusal> {
  const key = operatorKey();
  const answer = await call<T>(`${location.origin}/api/operator/${path}`, method, key, body);
  if (!isRefusal(answer)) browserMemory.set(stored, key);
  else if (answer.error.code === "unauthorized" && browserMemory.get(stored) === key)
    browserMemory.set(stored, undefined);
  return answer;
}

/** The latest played first. */
export async function serverTables(): Promise<ListedTable[] | Refusal> {
  const tables: ListedTable[] = [];
  for (let after: string | null = ""; after !== null; ) {
    const page: TableList | Refusal = await asOperator("GET", `tables?after=${encodeURIComponent(after)}`);
    if (isRefusal(page)) return page;
    tables.push(...page.tables);
    after = page.next;
  }
  return tables.sort((a, b) => (b.playedAt ?? 0) - (a.playedAt ?? 0));
}

export function gmLinkTo(room: string): Promise<CreatedRoom | Refusal> {
  return asOperator("POST", `tables/${room}/link`);
}

export function tunnelStatus(): Promise<TunnelStatus | Refusal> {
  return asOperator("GET", "tunnel");
}

export function switchTunnel(on: boolean): Promise<TunnelStatus | Refusal> {
  return asOperator("PUT", "tunnel", { on });
}
