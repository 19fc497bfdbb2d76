import { isRefusal, type Refusal, refuse } from "@affray/shared/refusal";
import type { FastifyReply, FastifyRequest } from "fastify";
import { z } from "zod";
import { digestOf, type Holder } from "../rooms/access.ts";
import type { Admission } from "../rooms/directory.ts";
import type { Auth, LiveRoom } from "../rooms/live-room.ts";
import { cameByTunnel } from "../tunnel/entrance.ts";
import type { Services } from "./api.ts";
import { forward } from "./forwarding.ts";

export const roomParamsSchema = z.object({ id: z.string().describe("The room") });

type Role = Holder["role"];
export const members: readonly Role[] = ["gm", "player", "spectator"];

const admissions = new WeakMap<FastifyRequest, Admission>();

export function tokenOf(request: FastifyRequest): string {
  return /^Bearer +(\S+)$/i.exec(request.headers.authorization ?? "")?.[1] ?? "";
}

export function bears(request: FastifyRequest, key: string | undefined): boolean {
  return key !== undefined && digestOf(tokenOf(request)) === digestOf(key);
}

/** A hook for the calls that make a table. */
export function creationGate({ config: { createKey }, operatorKey, tunnel, rateLimits }: Services) {
  return async (request: FastifyRequest, reply: FastifyReply): Promise<void> => {
    // Wrong keys count against the limit too, so that the key cannot be guessed at speed.
    const tooFast = rateLimits.newRoom(request.ip);
    const needsKey = createKey !== undefined || tunnel.isOn || cameByTunnel(request.raw);
    const isLockedOut = needsKey && !bears(request, createKey) && !bears(request, operatorKey);
    const refusal =
      tooFast ?? (isLockedOut && refuse("unauthorized", "Making a table on this server needs its operator's key."));
    if (refusal) await reply.send(refusal);
  };
}

/**
 * A hook that lets in only some roles, before the body is read, and hands the call on if another process owns the room.
 * `metered` calls count against the limit on commands, and the rest against the limit on reads.
 * `asGm` lets the caller in as the GM whatever its token, for a call that has already checked the operator's key.
 */
export function gate(services: Services, roles: readonly Role[], { metered = false, asGm = false } = {}) {
  const { directory, rateLimits, cluster } = services;
  async function check(request: FastifyRequest, reply: FastifyReply): Promise<Refusal | undefined> {
    const token = tokenOf(request);
    if (!token) return refuse("unauthorized", 'Send a token, as "Authorization: Bearer TOKEN".');
    const { id } = roomParamsSchema.parse(request.params);
    const admission = await (asGm ? directory.admitAsGm(id) : directory.admit(id, token));
    if (isRefusal(admission)) return admission;
    if ("peer" in admission) return forward(request, reply, admission.peer, cluster?.secret ?? "");
    const { holder, digest } = admission;
    const member = holder.role === "invited" ? ({ role: "spectator" } as const) : holder;
    const tooFast = rateLimits[metered ? "command" : "read"]({ member, digest }, request.ip);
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
    const refusal = await check(request, reply);
    if (refusal) await reply.send(refusal);
  };
}

export function admissionOf(request: FastifyRequest): Admission {
  const admission = admissions.get(request);
  if (!admission) throw new Error("This call has no gate.");
  return admission;
}

/** For a call whose gate lets in only members. */
export function callerOf(request: FastifyRequest): Auth & { room: LiveRoom } {
  const { room, holder, digest } = admissionOf(request);
  if (holder.role === "invited") throw new Error("This call's gate lets in those who are not members.");
  return { room, member: holder, digest };
}
