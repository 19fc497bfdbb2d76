import { type Link, type LinkKind, parseLink } from "@affray/shared/protocol/links";
import { browserMemory, tabMemory } from "../design/storage.ts";

/** A seat that this browser has held. */
export interface KnownTable {
  room: string;
  token: string;
  name: string;
  game: string;
  /** "GM", "Spectator" or the player's name. */
  seat: string;
  /** The seat's id, or the role of someone who has no seat. */
  holder: string;
  openedAt: number;
}

const prefix = "affray:table:";

/** The latest first. Each has a key of its own, so that two tabs never overwrite each other's. */
export function knownTables(): KnownTable[] {
  return browserMemory
    .keys()
    .filter((key) => key.startsWith(prefix))
    .map((key): KnownTable => JSON.parse(browserMemory.get(key) ?? "{}"))
    .sort((a, b) => b.openedAt - a.openedAt);
}

/** A holder has one working link to a table, so a new one takes the place of the old. */
export function rememberTable(table: Omit<KnownTable, "openedAt">): void {
  for (const old of knownTables()) if (old.room === table.room && old.holder === table.holder) forgetTable(old);
  browserMemory.set(prefix + table.token, JSON.stringify({ ...table, openedAt: Date.now() }));
}

export function forgetTable({ token }: { token: string }): void {
  browserMemory.set(prefix + token, undefined);
}

/** Where a tab remembers that it plays the GM's turns, by the table's address in the API. */
export function autoplayKey(url: string): string {
  return `affray:autoplay:${url}`;
}

export function pathTo({ room, token }: { room: string; token: string }): string {
  return `/table/${room}#${token}`;
}

/**
 * The link that this tab was opened with. Its token leaves the address bar and stays with the tab, so that a reload
 * returns to the same seat. A new tab with no token takes the seat that this browser held last.
 */
export function takeLink(kind: LinkKind, room: string): Link | undefined {
  const key = `affray:${kind}:${room}`;
  const lastHeld = kind === "table" ? knownTables().find((table) => table.room === room)?.token : undefined;
  const token = parseLink(location.href)?.token ?? tabMemory.get(key) ?? lastHeld;
  tabMemory.set(key, token);
  // Where nothing can be stored, the address is the only way back to the seat.
  if (tabMemory.get(key) === token) history.replaceState(null, "", location.pathname + location.search);
  if (token === undefined) return undefined;
  return { origin: location.origin, kind, room, token };
}
