import { limits } from "@affray/shared/limits";
import type { Options } from "@affray/shared/protocol/autoplay";
import type {
  Answer,
  Attendance,
  CreatedRoom,
  CreatedSeat,
  Invitation,
  JoinAnswer,
  NewRoom,
  OpeningAnswer,
  ReturnAnswer,
  SettingsAnswer,
  Sharing,
  WallsAnswer,
} from "@affray/shared/protocol/calls";
import { formatLink, type Link, parseLink } from "@affray/shared/protocol/links";
import type { LogEntry, LogPage } from "@affray/shared/protocol/log";
import type { Me, Preview } from "@affray/shared/protocol/questions";
import type { View } from "@affray/shared/protocol/view";
import { isRefusal, type Refusal } from "@affray/shared/refusal";
import { nanoid } from "nanoid";
import type { CommandFor, CommandType } from "./command-types.ts";
import {
  type Courier,
  call,
  download,
  headersFor,
  longPatienceMs,
  type UploadOptions,
  unreachable,
  upload,
} from "./transfer.ts";

export { unreachable };

const retryWaitsMs = [250, 1_000];

/** Whether the same call may succeed if it is simply made again later. */
export function isPassing({ error }: Refusal): boolean {
  return error.code === "unavailable" || error.code === "rate-limited";
}

/** 192 random bits, for a call that lets its caller choose the token that it makes. */
export function newToken(): string {
  return nanoid(32);
}

/** `key` is the operator's, for a server that asks for one. */
export function createRoom(origin: string, room: NewRoom, key?: string): Promise<CreatedRoom | Refusal> {
  return call(`${origin}/api/rooms`, "POST", key, room);
}

/** Makes a new table, with new links, from a file that `exportTable` or `exportRules` gave. */
export function importTable(
  origin: string,
  file: Blob,
  key?: string,
  { onProgress, courier }: UploadOptions & { courier?: Courier } = {},
): Promise<CreatedRoom | Refusal> {
  const headers = { ...headersFor(key), "content-type": "application/octet-stream" };
  return upload({ url: `${origin}/api/imports`, headers, file, onProgress }, courier);
}

/** The HTTP calls under one room, made with one token. They never throw: a lost connection is `unavailable`. */
export class RoomApi {
  readonly url: string;
  readonly token: string;
  /** The tokens chosen for calls whose outcome is still unknown. */
  readonly #unsettled = new Map<string, string>();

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

  /** With `as`, the public log, whatever the token. */
  log(after = 0, limit = 100, as?: "spectator"): Promise<LogPage | Refusal> {
    return this.#call("GET", `/log?after=${after}&limit=${limit}${as ? `&as=${as}` : ""}`);
  }

  /** A page of the log in which each entry has `lines`. */
  logInWords(after = 0, limit = 100): Promise<LogPage | Refusal> {
    return this.#call("GET", `/log?after=${after}&limit=${limit}&words=true`);
  }

  /** Every entry after `after`, through as many pages as it takes. */
  async wholeLog(after = 0, as?: "spectator"): Promise<LogEntry[] | Refusal> {
    const entries: LogEntry[] = [];
    for (let next: number | null = after; next !== null; ) {
      const page = await this.log(next, limits.logPage, as);
      if (isRefusal(page)) return page;
      entries.push(...page.entries);
      next = page.next;
    }
    return entries;
  }

  /** This member's view before the first entry. */
  opening(as?: "spectator"): Promise<OpeningAnswer | Refusal> {
    return this.#call("GET", as ? `/opening?as=${as}` : "/opening");
  }

  command<Type extends CommandType>(command: CommandFor<Type>): Promise<Answer | Refusal> {
    return this.#call("POST", "/commands", command);
  }

  me(): Promise<Me | Refusal> {
    return this.#call("GET", "/me");
  }

  options(actor: string): Promise<Options | Refusal> {
    return this.#call("GET", `/options?actor=${encodeURIComponent(actor)}`);
  }

  preview<Type extends CommandType>(command: CommandFor<Type>): Promise<Preview | Refusal> {
    return this.#call("POST", "/preview", command);
  }

  join(): Promise<JoinAnswer | Refusal> {
    return this.#call("POST", "/join");
  }

  attendance(): Promise<Attendance | Refusal> {
    return this.#call("GET", "/seats");
  }

  /** With the invite token: the names of the table and its players, or why it would give no seat. */
  invitation(): Promise<Invitation | Refusal> {
    return this.#call("GET", "/invitation");
  }

  /** With the invite token. Calling again after `unavailable`, or with the same `token`, makes no second seat. */
  createSeat(name: string, token?: string): Promise<CreatedSeat | Refusal> {
    return this.#issue(`seat ${name}`, token, (token) => this.#call("POST", "/seats", { name, token }));
  }

  /** GM: as `createSeat`, for someone who plays on the GM's side. */
  createHelperSeat(name: string, token?: string): Promise<CreatedSeat | Refusal> {
    return this.#issue(`helper ${name}`, token, (token) => this.#call("POST", "/seats", { name, token, helper: true }));
  }

  /** With the invite token: asks for a seat back, under a `newToken()`. Call again until it is `admitted`. */
  askToReturn(name: string, token: string): Promise<ReturnAnswer | Refusal> {
    return this.#call("POST", "/returns", { name, token });
  }

  withdrawReturn(token: string): Promise<object | Refusal> {
    return this.#call("DELETE", "/returns", { token });
  }

  /** GM: answers one of the attendance's `returning`. Admitting it stops the seat's old link. */
  answerReturn(code: string, admit: boolean): Promise<Attendance | Refusal> {
    return this.#call("PUT", `/returns/${encodeURIComponent(code)}`, { admit });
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

  /**
   * GM: replacing the GM's own link replaces the other two as well, since they can be worked out from it.
   * After `unavailable`, call again. To outlast a crash too, save a `newToken()` first and pass it as `token`.
   */
  replaceLink(which: "gm" | "invite" | "spectator", token?: string): Promise<CreatedRoom | Refusal> {
    if (which !== "gm") return this.#call("POST", `/links/${which}`);
    return this.#issue("gm", token, async (token) => {
      const answer = await this.#call<CreatedRoom>("POST", "/links/gm", { token });
      // An earlier try may be what stopped the old token.
      return isRefusal(answer) && answer.error.code === "unauthorized" ? this.#roomOf(token) : answer;
    });
  }

  /** GM: the whole table as one file, with no tokens in it. */
  exportTable(): Promise<Blob | Refusal> {
    return download(`${this.url}/export`, this.token, longPatienceMs);
  }

  /** GM: the rules file, which holds the settings and the library. `importTable` takes it. */
  exportRules(): Promise<Blob | Refusal> {
    return download(`${this.url}/rules`, this.token, longPatienceMs);
  }

  /** GM: deletes the table and all that it holds, for good. */
  deleteRoom(): Promise<{ id: string } | Refusal> {
    return this.#call("DELETE", "");
  }

  async #roomOf(gmToken: string): Promise<CreatedRoom | Refusal> {
    const sharing = await call<Sharing>(`${this.url}/links`, "GET", gmToken);
    if (isRefusal(sharing)) return sharing;
    const spectator = parseLink(sharing.links.spectator);
    if (!spectator) return unreachable;
    const links = { gm: formatLink({ ...spectator, token: gmToken }), ...sharing.links };
    return { id: spectator.room, tokens: { gm: gmToken, ...sharing.tokens }, links };
  }

  /** Makes a call that issues a token, with the same token for as long as it is unknown whether the call ran. */
  async #issue<T>(
    purpose: string,
    chosen: string | undefined,
    send: (token: string) => Promise<T | Refusal>,
  ): Promise<T | Refusal> {
    const token = chosen ?? this.#unsettled.get(purpose) ?? newToken();
    this.#unsettled.delete(purpose);
    let answer = await send(token);
    for (const ms of retryWaitsMs) {
      if (!isRefusal(answer) || answer.error.code !== "unavailable") break;
      await new Promise((resolve) => setTimeout(resolve, ms));
      answer = await send(token);
    }
    if (isRefusal(answer) && isPassing(answer)) this.#unsettled.set(purpose, token);
    return answer;
  }

  #call<T>(method: string, path: string, body?: unknown): Promise<T | Refusal> {
    return call(this.url + path, method, this.token, body);
  }
}
