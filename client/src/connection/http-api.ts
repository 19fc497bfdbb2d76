import { limits } from "@affray/shared/limits";
import type {
  Answer,
  Attendance,
  CreatedRoom,
  CreatedSeat,
  JoinAnswer,
  NewRoom,
  OpeningAnswer,
  SettingsAnswer,
  Sharing,
  WallsAnswer,
} from "@affray/shared/protocol/calls";
import { tooLargeImport } from "@affray/shared/protocol/calls";
import type { Link } from "@affray/shared/protocol/links";
import type { LogEntry, LogPage } from "@affray/shared/protocol/log";
import type { View } from "@affray/shared/protocol/view";
import { isRefusal, type Refusal } from "@affray/shared/refusal";
import type { CommandFor, CommandType } from "./command-types.ts";
import { type Courier, call, download, headersFor, type UploadOptions, upload } from "./transfer.ts";

export { unreachable } from "./transfer.ts";

/** Whether the same call may succeed if it is simply made again later. */
export function isPassing({ error }: Refusal): boolean {
  return error.code === "unavailable" || error.code === "rate-limited";
}

/** `key` is the operator's, for a server that asks for one. */
export function createRoom(origin: string, room: NewRoom, key?: string): Promise<CreatedRoom | Refusal> {
  return call(`${origin}/api/rooms`, "POST", key, room);
}

/** Makes a new table, with new links, from a file that `exportTable` gave. */
export async function importTable(
  origin: string,
  file: Blob,
  key?: string,
  { onProgress, courier }: UploadOptions & { courier?: Courier } = {},
): Promise<CreatedRoom | Refusal> {
  if (file.size > limits.importBytes) return tooLargeImport;
  const headers = { ...headersFor(key), "content-type": "application/gzip" };
  return upload({ url: `${origin}/api/imports`, headers, file, onProgress }, courier);
}

/** The HTTP calls under one room, made with one token. They never throw: a lost connection is `unavailable`. */
export class RoomApi {
  readonly url: string;
  readonly token: string;

  constructor({ origin, room, token }: Omit<Link, "kind">) {
    this.url = `${origin}/api/rooms/${room}`;
    this.token = token;
  }

  state(): Promise<View | Refusal> {
    return this.#call("GET", "/state");
  }

  walls(): Promise<WallsAnswer | Refusal> {
    return this.#call("GET", "/walls");
  }

  settings(): Promise<SettingsAnswer | Refusal> {
    return this.#call("GET", "/settings");
  }

  log(after = 0, limit = 100): Promise<LogPage | Refusal> {
    return this.#call("GET", `/log?after=${after}&limit=${limit}`);
  }

  /** Every entry after `after`, through as many pages as it takes. */
  async wholeLog(after = 0): Promise<LogEntry[] | Refusal> {
    const entries: LogEntry[] = [];
    for (let next: number | null = after; next !== null; ) {
      const page = await this.log(next, limits.logPage);
      if (isRefusal(page)) return page;
      entries.push(...page.entries);
      next = page.next;
    }
    return entries;
  }

  /** This member's view before the first entry. */
  opening(): Promise<OpeningAnswer | Refusal> {
    return this.#call("GET", "/opening");
  }

  command<Type extends CommandType>(command: CommandFor<Type>): Promise<Answer | Refusal> {
    return this.#call("POST", "/commands", command);
  }

  join(): Promise<JoinAnswer | Refusal> {
    return this.#call("POST", "/join");
  }

  attendance(): Promise<Attendance | Refusal> {
    return this.#call("GET", "/seats");
  }

  /** With the invite token. */
  createSeat(name: string): Promise<CreatedSeat | Refusal> {
    return this.#call("POST", "/seats", { name });
  }

  /** GM: the seat's token stops working, and its combatants go back to the GM. */
  removeSeat(seat: string): Promise<Attendance | Refusal> {
    return this.#call("DELETE", `/seats/${encodeURIComponent(seat)}`);
  }

  /** GM: gives the seat a new link, and stops its old one. */
  replaceSeatLink(seat: string): Promise<CreatedSeat | Refusal> {
    return this.#call("POST", `/seats/${encodeURIComponent(seat)}/link`);
  }

  /** GM: the invite, spectator and overlay links. */
  sharing(): Promise<Sharing | Refusal> {
    return this.#call("GET", "/links");
  }

  setInvitations(open: boolean): Promise<Sharing | Refusal> {
    return this.#call("PUT", "/invitations", { open });
  }

  /** GM: replacing the GM's own link replaces the other two as well, since they can be worked out from it. */
  replaceLink(which: "gm" | "invite" | "spectator"): Promise<CreatedRoom | Refusal> {
    return this.#call("POST", `/links/${which}`);
  }

  /** GM: the whole table as one file, with no tokens in it. */
  exportTable(): Promise<Blob | Refusal> {
    return download(`${this.url}/export`, this.token);
  }

  /** GM: deletes the table and all that it holds, for good. */
  deleteRoom(): Promise<{ id: string } | Refusal> {
    return this.#call("DELETE", "");
  }

  #call<T>(method: string, path: string, body?: unknown): Promise<T | Refusal> {
    return call(this.url + path, method, this.token, body);
  }
}
