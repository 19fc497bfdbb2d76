import { createRoom, RoomApi } from "@affray/client/connection/http-api";
import { joinTable } from "@affray/client/connection/table-connection";
import { isRefusal } from "@affray/shared/refusal";
import { onTestFinished } from "vitest";

/** Gives back what is not a refusal, and throws what is. */
export async function granted(pending) {
  const result = await pending;
  if (isRefusal(result)) throw new Error(`${result.error.code}: ${result.error.message}`);
  return result;
}

/** A new room with an HTTP client for each role: `room.gm`, `room.invite`, `room.spectator`, `await room.seat(name)`. */
export async function newRoom(origin, options = {}) {
  const created = await granted(createRoom(origin, { ruleset: "crimson-blues", ...options }));
  const apiFor = (token) => new RoomApi({ origin, room: created.id, token });
  const gm = apiFor(created.tokens.gm);
  const invite = apiFor(created.tokens.invite);
  return {
    ...created,
    apiFor,
    gm,
    invite,
    spectator: apiFor(created.tokens.spectator),
    /** Its HTTP client, with `seat` and `link`. */
    async seat(name) {
      const { seat, token, link } = await granted(invite.createSeat(name));
      return Object.assign(apiFor(token), { seat, link });
    },
    /** Sends commands as the GM, one after another, and gives the last entry. */
    async play(...commands) {
      let answer;
      for (const command of commands) answer = await granted(gm.command(command));
      return answer.entry;
    },
  };
}

/** Joins over a socket until the test ends. `entries` collects what arrives. */
export async function connect(link, options) {
  const table = await granted(joinTable(link, options));
  onTestFinished(() => table.close());
  const entries = [];
  table.on("entry", (entry) => entries.push(entry));
  return Object.assign(table, { entries });
}

/** Every entry of a viewer's log. */
export function wholeLog(api) {
  return granted(api.wholeLog());
}

export function addOf(id, at, more = {}) {
  return { type: "add", id, name: id, at, sheet: { hp: 30, chp: 5 }, ...more };
}
