import { newToken } from "../connection/http-api.ts";
import { browserMemory } from "../design/storage.ts";
import { knownTables, pathTo, rememberTable } from "./known-tables.ts";

const prefix = "affray:next:";
/** For a browser that stores nothing. */
const chosenHere = new Map<string, string>();

function chosenFor(token: string): string | undefined {
  return browserMemory.get(prefix + token) ?? chosenHere.get(token);
}

/** The token that is to replace this one. It is stored before the server hears of it, since the answer may be lost. */
export function chooseNextToken(token: string): string {
  const next = chosenFor(token) ?? newToken();
  browserMemory.set(prefix + token, next);
  chosenHere.set(token, next);
  return next;
}

/** For a token that has stopped working: goes on to its replacement, if this browser chose one. */
export function followNextLink({ room, token }: { room: string; token: string }): boolean {
  const next = chosenFor(token);
  if (next === undefined) return false;
  const known = knownTables().find((table) => table.token === token);
  if (known) rememberTable({ ...known, token: next });
  browserMemory.set(prefix + token, undefined);
  location.assign(pathTo({ room, token: next }));
  return true;
}
