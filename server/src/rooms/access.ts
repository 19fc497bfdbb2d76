import { createHmac, hash, randomBytes } from "node:crypto";
import type { CreatedRoom, Member } from "@affray/shared/protocol/calls";

export interface Seat {
  id: string;
  name: string;
  digest: string;
}

/** A token that is worked out from the GM's, so that the GM can recover it although it is never stored. */
interface DerivedToken {
  salt: string;
  digest: string;
}

/** Who may enter a room. It holds digests of tokens, never the tokens. */
export interface Access {
  gm: string;
  invite: DerivedToken;
  spectator: DerivedToken;
  invitationsOpen: boolean;
  seats: readonly Seat[];
}

/** The holder of a token: a member, or someone who has only been invited. */
export type Holder = Member | { role: "invited" };

const tokenBytes = 24;

export function newToken(): string {
  return randomBytes(tokenBytes).toString("base64url");
}

export function newId(): string {
  return randomBytes(8).toString("hex");
}

export function digestOf(token: string): string {
  return hash("sha256", token, "base64url");
}

function derive(gmToken: string, salt: string): string {
  return createHmac("sha256", gmToken).update(salt).digest().subarray(0, tokenBytes).toString("base64url");
}

export function newDerivedToken(gmToken: string): DerivedToken {
  const salt = newToken();
  return { salt, digest: digestOf(derive(gmToken, salt)) };
}

/** Access under a new GM token. The invite and spectator tokens follow from it, so they are new too. */
export function accessFor(gmToken: string, { invitationsOpen = true, seats = [] }: Partial<Access> = {}): Access {
  return {
    gm: digestOf(gmToken),
    invite: newDerivedToken(gmToken),
    spectator: newDerivedToken(gmToken),
    invitationsOpen,
    seats,
  };
}

export function tokensOf({ invite, spectator }: Access, gmToken: string): CreatedRoom["tokens"] {
  return { gm: gmToken, invite: derive(gmToken, invite.salt), spectator: derive(gmToken, spectator.salt) };
}

export function holderOf(access: Access, digest: string): Holder | undefined {
  if (digest === access.gm) return { role: "gm" };
  if (digest === access.spectator.digest) return { role: "spectator" };
  if (digest === access.invite.digest) return { role: "invited" };
  const seat = access.seats.find((each) => each.digest === digest);
  return seat && { role: "player", seat: seat.id, name: seat.name };
}
