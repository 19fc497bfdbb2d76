import { z } from "zod";
import type { Member } from "../protocol/calls.ts";
import { isSameJson } from "../protocol/plain-json.ts";
import { recordOf } from "../protocol/view.ts";
import { gm, playerIn, type Sees, spectator, viewerOf } from "./audience.ts";

/**
 * One part of an entry as each audience saw it. An audience that is not listed saw what the public did,
 * null stands for nothing, and "gm" for just what the GM saw.
 */
export interface PerAudience<T> {
  public?: T;
  gm?: T | null;
  seats?: Record<string, T | null | "gm">;
}

/** Seats' ids are keys of plain objects, and stand where "gm" and "spectator" also do. */
export const seatIdSchema = z
  .string()
  .regex(/^[\w-]{1,80}$/, { error: "is not a seat's id" })
  .refine((id) => !(id in Object.prototype) && id !== "gm" && id !== "spectator", { error: "is not a seat's id" });

export function perAudienceSchema<T>(value: z.ZodType<T>): z.ZodType<PerAudience<T>> {
  const seats = z.record(seatIdSchema, z.union([z.literal("gm"), value.nullable()]));
  return z.object({ public: value.optional(), gm: value.nullish(), seats: seats.optional() });
}

export function valueFor<T extends object>(part: PerAudience<T>, member: Member): T | undefined {
  const own = part.seats && member.role === "player" ? recordOf(part.seats, member.seat) : undefined;
  const seen = member.role === "gm" || own === "gm" ? part.gm : own;
  return seen === undefined ? part.public : (seen ?? undefined);
}

export function valuesFor<T extends object>(parts: readonly PerAudience<T>[], member: Member): T[] {
  const seen: T[] = [];
  for (const part of parts) {
    const value = valueFor(part, member);
    if (value) seen.push(value);
  }
  return seen;
}

export function addSeatsOf(parts: readonly PerAudience<object>[], seats: Set<string>): Set<string> {
  for (const part of parts) for (const seat in part.seats) seats.add(seat);
  return seats;
}

/**
 * Fixes a part for every audience. It is drawn for the public first, and again only for those who may see what the
 * public was kept from, so a hundred seats cost no more than the few that a part concerns.
 * `insiders` are seats to draw it for in any case.
 */
export function forEachAudience<T extends object>(
  draw: (sees: Sees, member: Member) => T | undefined,
  insiders?: Set<string>,
): PerAudience<T> | undefined {
  let others = insiders;
  const forPublic = draw((visibility) => {
    if (visibility === "everyone") return true;
    others ??= new Set();
    for (const seat of visibility) others.add(seat);
    return false;
  }, spectator);
  const part: PerAudience<T> = forPublic ? { public: forPublic } : {};
  if (!others) return forPublic && part;

  const forGm = draw(viewerOf(gm), gm);
  if (!isSameJson(forGm, forPublic)) part.gm = forGm ?? null;
  for (const seat of others) {
    const player = playerIn(seat);
    const forSeat = draw(viewerOf(player), player);
    if (isSameJson(forSeat, forPublic)) continue;
    part.seats ??= {};
    part.seats[seat] = forSeat && isSameJson(forSeat, forGm) ? "gm" : (forSeat ?? null);
  }
  return forPublic || part.gm || part.seats ? part : undefined;
}

export function allForEachAudience<Source, T extends object>(
  sources: Iterable<Source>,
  draw: (source: Source, sees: Sees) => T | undefined,
): PerAudience<T>[] {
  const parts: PerAudience<T>[] = [];
  for (const source of sources) {
    const part = forEachAudience((sees) => draw(source, sees));
    if (part) parts.push(part);
  }
  return parts;
}
