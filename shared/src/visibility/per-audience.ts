import { z } from "zod";
import type { Member } from "../protocol/calls.ts";
import { isSameJson } from "../protocol/plain-json.ts";
import { recordOf } from "../protocol/view.ts";
import { gm, playerIn, type Sees, spectator, viewerOf } from "./audience.ts";

/**
 * One piece of an entry as each audience saw it. An audience that is not listed saw what the public did,
 * null stands for nothing, and "gm" for just what the GM saw.
 */
export interface Piece<T> {
  public?: T;
  gm?: T | null;
  seats?: Record<string, T | null | "gm">;
}

/** Seats' ids are keys of plain objects, and stand where "gm" and "spectator" also do. */
export const seatIdSchema = z
  .string()
  .regex(/^[\w-]{1,80}$/, { error: "is not a seat's id" })
  .refine((id) => !(id in Object.prototype) && id !== "gm" && id !== "spectator", { error: "is not a seat's id" });

export function pieceSchema<T>(value: z.ZodType<T>): z.ZodType<Piece<T>> {
  const seats = z.record(seatIdSchema, z.union([z.literal("gm"), value.nullable()]));
  return z.object({ public: value.optional(), gm: value.nullish(), seats: seats.optional() });
}

export function pieceFor<T extends object>(piece: Piece<T>, member: Member): T | undefined {
  const own = piece.seats && member.role === "player" ? recordOf(piece.seats, member.seat) : undefined;
  const seen = member.role === "gm" || own === "gm" ? piece.gm : own;
  return seen === undefined ? piece.public : (seen ?? undefined);
}

export function piecesFor<T extends object>(pieces: readonly Piece<T>[], member: Member): T[] {
  const seen: T[] = [];
  for (const piece of pieces) {
    const value = pieceFor(piece, member);
    if (value) seen.push(value);
  }
  return seen;
}

export function addSeatsOf(pieces: readonly Piece<object>[], seats: Set<string>): Set<string> {
  for (const piece of pieces) for (const seat in piece.seats) seats.add(seat);
  return seats;
}

/**
 * Fixes a piece for every audience. It is drawn for the public first, and again only for those in a circle that the
 * public was kept from, so a hundred seats cost no more than the few that a piece concerns.
 * `insiders` are seats to draw it for in any case.
 */
export function fixPiece<T extends object>(
  draw: (sees: Sees, member: Member) => T | undefined,
  insiders?: Set<string>,
): Piece<T> | undefined {
  let others = insiders;
  const forPublic = draw((circle) => {
    if (circle === "everyone") return true;
    others ??= new Set();
    for (const seat of circle) others.add(seat);
    return false;
  }, spectator);
  const piece: Piece<T> = forPublic ? { public: forPublic } : {};
  if (!others) return forPublic && piece;

  const forGm = draw(viewerOf(gm), gm);
  if (!isSameJson(forGm, forPublic)) piece.gm = forGm ?? null;
  for (const seat of others) {
    const player = playerIn(seat);
    const forSeat = draw(viewerOf(player), player);
    if (isSameJson(forSeat, forPublic)) continue;
    piece.seats ??= {};
    piece.seats[seat] = forSeat && isSameJson(forSeat, forGm) ? "gm" : (forSeat ?? null);
  }
  return forPublic || piece.gm || piece.seats ? piece : undefined;
}

export function fixPieces<Source, T extends object>(
  sources: Iterable<Source>,
  draw: (source: Source, sees: Sees) => T | undefined,
): Piece<T>[] {
  const pieces: Piece<T>[] = [];
  for (const source of sources) {
    const piece = fixPiece((sees) => draw(source, sees));
    if (piece) pieces.push(piece);
  }
  return pieces;
}
