import { limits } from "@affray/shared/limits";
import { seatIdSchema } from "@affray/shared/visibility/per-audience";
import { z } from "zod";

// The lines of an archive that are not a store's own documents.

const seatsSchema = z
  .array(z.object({ id: seatIdSchema, name: z.string().max(4 * limits.nameLength) }))
  .max(limits.seats)
  .refine((seats) => new Set(seats.map(({ id }) => id)).size === seats.length, { error: "names a seat twice" });

/** Format 1 did not record whether invitations were open. The invite is new, so nobody has it yet. */
export const exportedAccessSchema = z.object({ seats: seatsSchema, invitationsOpen: z.boolean().default(true) });

export const imagePartSchema = z.object({ id: z.string().regex(/^[\w.-]{1,120}$/), part: z.base64() });

export const backedUpRoomSchema = z.object({ id: z.string().regex(/^[\w-]{1,80}$/), access: z.string() });
