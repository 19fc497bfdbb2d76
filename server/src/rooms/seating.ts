import { limits } from "@affray/shared/limits";
import type { CreatedRoom } from "@affray/shared/protocol/calls";
import { isRefusal, type Refusal, refuse } from "@affray/shared/refusal";
import { type Access, accessFor, digestOf, newDerivedToken, newId, newToken, tokensOf } from "./access.ts";
import type { LiveRoom, Pass } from "./live-room.ts";

export interface IssuedSeat {
  seat: string;
  token: string;
}

const noSuchSeat = refuse("not-found", "There is no such seat.");

export async function addSeat(room: LiveRoom, digest: string, name: string): Promise<IssuedSeat | Refusal> {
  const [seat, token] = [newId(), newToken()];
  const changed = await room.changeAccess(digest, (access) => {
    if (access.seats.length >= limits.seats)
      return refuse("too-large", `A table may have at most ${limits.seats} seats.`);
    if (!access.invitationsOpen && digest !== access.gm)
      return refuse("forbidden", "The GM has closed invitations to this table.");
    return { ...access, seats: [...access.seats, { id: seat, name, digest: digestOf(token) }] };
  });
  return isRefusal(changed) ? changed : { seat, token };
}

export async function replaceSeatToken(room: LiveRoom, gm: Pass, seat: string): Promise<IssuedSeat | Refusal> {
  const token = newToken();
  const changed = await room.changeAccess(gm.digest, (access) => {
    if (!access.seats.some(({ id }) => id === seat)) return noSuchSeat;
    return {
      ...access,
      seats: access.seats.map((each) => (each.id === seat ? { ...each, digest: digestOf(token) } : each)),
    };
  });
  return isRefusal(changed) ? changed : { seat, token };
}

/** The token stops first. Then the seat's combatants go back to the GM and its requests are turned down. */
export async function removeSeat(room: LiveRoom, gm: Pass, seat: string): Promise<Refusal | undefined> {
  const changed = await room.changeAccess(gm.digest, (access) =>
    access.seats.some(({ id }) => id === seat)
      ? { ...access, seats: access.seats.filter(({ id }) => id !== seat) }
      : noSuchSeat,
  );
  if (isRefusal(changed)) return changed;
  const { combatants, requests } = room.position.state;
  const commands = [
    ...[...combatants.values()]
      .filter(({ controller }) => controller === seat)
      .map(({ id }) => ({ type: "assign", target: id, controller: null })),
    ...[...requests.values()]
      .filter((request) => request.seat === seat)
      .map(({ id }) => ({ type: "deny", request: id })),
  ];
  const answers = await Promise.all(commands.map((command) => room.command(gm, command)));
  return answers.filter(isRefusal).find(({ error }) => error.code === "unavailable");
}

export async function replaceToken(
  room: LiveRoom,
  gmToken: string,
  which: "gm" | "invite" | "spectator",
): Promise<CreatedRoom["tokens"] | Refusal> {
  const token = which === "gm" ? newToken() : gmToken;
  const replace = (access: Access): Access =>
    which === "gm" ? accessFor(token, access) : { ...access, [which]: newDerivedToken(token) };
  const changed = await room.changeAccess(digestOf(gmToken), replace);
  return isRefusal(changed) ? changed : tokensOf(changed, token);
}
