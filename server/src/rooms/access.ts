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
  /** What the same salt gives with the table's other GM token. */
  others?: readonly string[];
}

/** Who may enter a room. It holds digests of tokens, never the tokens. */
export interface Access {
  gm: string;
  /** A second GM token, once the operator has opened the table. Replacing the GM's link ends it too. */
  operator?: string;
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

/** The same for as long as the GM's own token lasts. */
export function operatorTokenFor(access: Access, operatorKey: string): string {
  return derive(operatorKey, access.gm);
}

export function withOperator(access: Access, token: string): Access {
  return withLinksOf({ ...access, operator: digestOf(token) }, token);
}

/** Access in which the invite and spectator tokens that follow from this GM token work. The same object if they do. */
export function withLinksOf(access: Access, gmToken: string): Access {
  const [invite = access.invite, spectator = access.spectator] = [access.invite, access.spectator].map((derived) => {
    const digest = digestOf(derive(gmToken, derived.salt));
    return fits(derived, digest) ? derived : { ...derived, others: [...(derived.others ?? []), digest] };
  });
  return invite === access.invite && spectator === access.spectator ? access : { ...access, invite, spectator };
}

function fits({ digest, others = [] }: DerivedToken, given: string): boolean {
  return given === digest || others.includes(given);
}

export function isGm(access: Access, digest: string): boolean {
  return digest === access.gm || digest === access.operator;
}

export function holderOf(access: Access, digest: string): Holder | undefined {
  if (isGm(access, digest)) return { role: "gm" };
  if (fits(access.spectator, digest)) return { role: "spectator" };
  if (fits(access.invite, digest)) return { role: "invited" };
  const seat = access.seats.find((each) => each.digest === digest);
  return seat && { role: "player", seat: seat.id, name: seat.name };
}
