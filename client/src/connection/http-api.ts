import type {
  Answer,
  Attendance,
  CreatedRoom,
  CreatedSeat,
  JoinAnswer,
  NewRoom,
  SettingsAnswer,
  Sharing,
  WallsAnswer,
} from "@affray/shared/protocol/calls";
import type { Command } from "@affray/shared/protocol/commands";
import type { Link } from "@affray/shared/protocol/links";
import type { LogPage } from "@affray/shared/protocol/log";
import type { View } from "@affray/shared/protocol/view";
import { type Refusal, refuse } from "@affray/shared/refusal";

const patienceMs = 20_000;

export const unreachable: Refusal = refuse("unavailable", "The server cannot be reached.");

/** Calls never throw. A lost connection, or a proxy's error page, is the refusal `unavailable`. */
async function call<T>(url: string, method: string, token?: string, body?: unknown): Promise<T | Refusal> {
  try {
    const response = await fetch(url, {
      method,
      headers: {
        ...(token && { authorization: `Bearer ${token}` }),
        ...(body !== undefined && { "content-type": "application/json" }),
      },
      body: JSON.stringify(body),
      signal: AbortSignal.timeout(patienceMs),
    });
    return JSON.parse(await response.text());
  } catch {
    return unreachable;
  }
}

export function createRoom(origin: string, room: NewRoom): Promise<CreatedRoom | Refusal> {
  return call(`${origin}/api/rooms`, "POST", undefined, room);
}

/** The HTTP calls under one room, made with one token. */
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

  command(command: Command): Promise<Answer | Refusal> {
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

  /** GM: deletes the table and all that it holds, for good. */
  deleteRoom(): Promise<{ id: string } | Refusal> {
    return this.#call("DELETE", "");
  }

  #call<T>(method: string, path: string, body?: unknown): Promise<T | Refusal> {
    return call(this.url + path, method, this.token, body);
  }
}
