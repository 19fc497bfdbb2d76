import { unescape as percentDecode, escape as percentEncode } from "node:querystring";
import { finished } from "node:stream";
import type { Refusal } from "@affray/shared/refusal";
import type { FastifyReply, FastifyRequest } from "fastify";
import { leaseMs } from "../cluster/timed-lease.ts";
import { digestOf } from "../rooms/access.ts";
import type { Peer } from "../rooms/placement.ts";
import { unavailable } from "../rooms/refusals.ts";
import type { Api } from "./api.ts";

/** Holds the cluster's secret, then the caller's address, protocol and host. */
const peerHeader = "x-affray-peer";
const forwarded = new WeakSet<FastifyRequest>();

/** Lets calls be forwarded, and makes one that another process has forwarded look as it did to that process. */
export async function setUpForwarding(api: Api, secret: string): Promise<void> {
  const options = { http: {}, globalAgent: true, maxRetriesOn503: 0, disableRequestLogging: true };
  await api.register(import("@fastify/reply-from"), options);
  const digest = digestOf(secret);
  api.addHook("onRequest", (request, _reply, done) => {
    const header = request.headers[peerHeader];
    const [claimed, ip, protocol, host] =
      typeof header === "string" ? header.split(" ").map((part) => percentDecode(part)) : [];
    if (claimed && digestOf(claimed) === digest) {
      Object.defineProperties(request, { ip: { value: ip }, protocol: { value: protocol }, host: { value: host } });
      forwarded.add(request);
    }
    done();
  });
}

/** Streams a call to the room's owner and its answer back. Gives a refusal if no answer came. */
export async function forward(request: FastifyRequest, reply: FastifyReply, peer: Peer, secret: string) {
  // The room moved while the call was on its way. The caller's retry will find it.
  if (forwarded.has(request) || peer.gone.aborted) return unavailable;
  const origin = [secret, request.ip, request.protocol, request.host].map((part) => percentEncode(part)).join(" ");
  const hasBody = "content-length" in request.headers || "transfer-encoding" in request.headers;
  if (hasBody && request.method !== "GET" && request.method !== "HEAD") request.body = request.raw;
  return await new Promise<Refusal | undefined>((resolve) => {
    const giveUp = (): unknown => (reply.raw.headersSent ? reply.raw.destroy() : resolve(unavailable));
    peer.gone.addEventListener("abort", giveUp);
    finished(reply.raw, () => {
      peer.gone.removeEventListener("abort", giveUp);
      resolve(undefined);
    });
    reply.from(undefined, {
      getUpstream: () => peer.url,
      timeout: 0,
      rewriteRequestHeaders: (_, { expect, ...rest }) => ({
        ...rest,
        host: request.headers.host,
        [peerHeader]: origin,
      }),
      onResponse: (_request, _reply, { stream }) => (reply.sent ? stream.destroy() : reply.send(stream)),
      // The owner is dead. Answering when its lease ends saves the caller from backing off past that moment.
      onError: (_, { error }) => setTimeout(giveUp, Object(error.cause).code === "ECONNREFUSED" ? leaseMs : 0).unref(),
    });
  });
}
