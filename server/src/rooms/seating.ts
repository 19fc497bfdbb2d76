import { limits } from "@affray/shared/limits";
import type { CreatedRoom, CreatedSeat } from "@affray/shared/protocol/calls";
import { helperPrefix } from "@affray/shared/protocol/helper-seats";
import { foremost, isRefusal, type Refusal, refuse } from "@affray/shared/refusal";
import {
  type Access,
  accessFor,
  digestOf,
  holderOf,
  isGm,
  newDerivedToken,
  newId,
  newToken,
  tokensOf,
  withLinksOf,
} from "./access.ts";
import type { Auth, LiveRoom } from "./live-room.ts";
import type { RateLimits } from "./rate-limits.ts";
import { seatNameFor } from "./seat-names.ts";

export type IssuedSeat = Omit<CreatedSeat, "link">;

const noSuchSeat = refuse("not-found", "There is no such seat.");
export const tokenInUse: Refusal = refuse("conflict", "That token is already in use. Make a new one at random.");

/** Why the holder of this token could not make a seat now. */
export function checkVacancy(access: Access, digest: string): Refusal | undefined {
  if (access.seats.length >= limits.seats)
    return refuse("too-large", `A table may have at most ${limits.seats} seats.`);
  if (!access.invitationsOpen && !isGm(access, digest))
    return refuse("forbidden", "The GM has closed invitations to this table.");
}

/** A repeat with the same `token` gives the seat that was made the first time. */
export async function addSeat(
  room: LiveRoom,
  digest: string,
  {
    name: wanted,
    token = newToken(),
    helper,
  }: { name: string; token?: string | undefined; helper?: boolean | undefined },
  rateLimits: RateLimits,
): Promise<IssuedSeat | Refusal> {
  const changed = await room.changeAccess(digest, (access) => {
    if (helper && !isGm(access, digest)) return refuse("forbidden", "Only the GM can make a helper's seat.");
    const holder = holderOf(access, digestOf(token));
    if (holder) return holder.role === "player" ? access : tokenInUse;
    const others = access.seats.map((seat) => seat.name);
    const name = checkVacancy(access, digest) ?? seatNameFor(wanted, others);
    if (isRefusal(name)) return name;
    const tooFast = isGm(access, digest) ? undefined : rateLimits.newSeat(digest);
    const id = helper ? helperPrefix + newId() : newId();
    return tooFast ?? { ...access, seats: [...access.seats, { id, name, digest: digestOf(token) }] };
  });
  return issued(changed, token);
}

export async function replaceSeatToken(room: LiveRoom, gm: Auth, seat: string): Promise<IssuedSeat | Refusal> {
  const token = newToken();
  const changed = await room.changeAccess(gm.digest, (access) => setSeatDigest(access, seat, digestOf(token)));
  return issued(changed, token);
}

export function setSeatDigest(access: Access, seat: string, digest: string): Access {
  return { ...access, seats: access.seats.map((each) => (each.id === seat ? { ...each, digest } : each)) };
}

function issued(access: Access | Refusal, token: string): IssuedSeat | Refusal {
  if (isRefusal(access)) return access;
  const holder = holderOf(access, digestOf(token));
  return holder?.role === "player" ? { seat: holder.seat, name: holder.name, token } : noSuchSeat;
}

/** The seat's combatants go to the GM first, so that a table which cannot store that keeps the seat too. */
export async function removeSeat(room: LiveRoom, gm: Auth, seat: string): Promise<Refusal | undefined> {
  const refusal = await unseat(room, gm, seat);
  if (refusal) return refusal;
  const changed = await room.changeAccess(gm.digest, (access) =>
    access.seats.some(({ id }) => id === seat)
      ? { ...access, seats: access.seats.filter(({ id }) => id !== seat) }
      : noSuchSeat,
  );
  // The player may have claimed another in between.
  return isRefusal(changed) ? changed : unseat(room, gm, seat);
}

async function unseat(room: LiveRoom, gm: Auth, seat: string): Promise<Refusal | undefined> {
  const { combatants, requests } = room.checkpoint.state;
  const holdsAny =
    [...combatants.values()].some(({ controller }) => controller === seat) ||
    [...requests.values()].some((request) => request.seat === seat);
  return holdsAny ? foremost(await room.command(gm, { type: "unseat", seat })) : undefined;
}

/** A link that was replaced with one of two GM tokens is made for the other only when its holder asks for it. */
export async function issueLinks(room: LiveRoom, gmToken: string): Promise<Access | Refusal> {
  if (withLinksOf(room.access, gmToken) === room.access) return room.access;
  return await room.changeAccess(digestOf(gmToken), (access) => withLinksOf(access, gmToken));
}

export async function replaceToken(
  room: LiveRoom,
  gmToken: string,
  which: "gm" | "invite" | "spectator",
  chosen: string | undefined,
): Promise<CreatedRoom["tokens"] | Refusal> {
  if (which !== "gm" && chosen !== undefined) return refuse("invalid", "Only the GM's token can be chosen.");
  const token = which === "gm" ? (chosen ?? newToken()) : gmToken;
  const changed = await room.changeAccess(digestOf(gmToken), (access) => {
    if (which !== "gm") return withLinksOf({ ...access, [which]: newDerivedToken(token) }, token);
    return holderOf(access, digestOf(token)) ? tokenInUse : accessFor(token, access);
  });
  return isRefusal(changed) ? changed : tokensOf(changed, token);
}
