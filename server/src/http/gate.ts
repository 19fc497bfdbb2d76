import { isRefusal, type Refusal, refuse } from "@affray/shared/refusal";
import type { FastifyReply, FastifyRequest } from "fastify";
import { z } from "zod";
import type { Holder } from "../rooms/access.ts";
import type { Admission } from "../rooms/directory.ts";
import type { LiveRoom, Pass } from "../rooms/live-room.ts";
import type { Services } from "./api.ts";

export const roomParamsSchema = z.object({ id: z.string().describe("The room") });

type Role = Holder["role"];
export const members: readonly Role[] = ["gm", "player", "spectator"];

const admissions = new WeakMap<FastifyRequest, Admission>();

export function tokenOf(request: FastifyRequest): string {
  return /^Bearer +(\S+)$/i.exec(request.headers.authorization ?? "")?.[1] ?? "";
}

/** A hook that lets in only some roles, before the body is read. `metered` calls count against the command limit. */
export function gate({ directory, rateLimits }: Services, roles: readonly Role[], { metered = false } = {}) {
  async function check(request: FastifyRequest): Promise<Refusal | undefined> {
    const token = tokenOf(request);
    if (!token) return refuse("unauthorized", 'Send a token, as "Authorization: Bearer TOKEN".');
    const admission = await directory.admit(roomParamsSchema.parse(request.params).id, token);
    if (isRefusal(admission)) return admission;
    const { holder, digest } = admission;
    const member = holder.role === "invited" ? ({ role: "spectator" } as const) : holder;
    const tooFast = metered ? rateLimits.command({ member, digest }, request.ip) : undefined;
    if (tooFast) return tooFast;
    if (!roles.includes(holder.role)) {
      if (holder.role === "invited") return refuse("forbidden", "An invite can only make a seat.");
      return refuse(
        "forbidden",
        roles.includes("invited") ? "A new seat needs the invite link." : "Only the GM can do that.",
      );
    }
    admissions.set(request, admission);
  }
  return async (request: FastifyRequest, reply: FastifyReply): Promise<void> => {
    const refusal = await check(request);
    if (refusal) await reply.send(refusal);
  };
}

export function admissionOf(request: FastifyRequest): Admission {
  const admission = admissions.get(request);
  if (!admission) throw new Error("This call has no gate.");
  return admission;
}

/** For a call whose gate lets in only members. */
export function visitOf(request: FastifyRequest): Pass & { room: LiveRoom } {
  const { room, holder, digest } = admissionOf(request);
  if (holder.role === "invited") throw new Error("This call's gate lets in those who are not members.");
  return { room, member: holder, digest };
}
