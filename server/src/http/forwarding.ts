import { request as httpRequest, type IncomingHttpHeaders, type IncomingMessage } from "node:http";
import { unescape as percentDecode, escape as percentEncode } from "node:querystring";
import { pipeline } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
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

/** Makes a call that another process has forwarded look as it did to that process. */
export function believePeers(api: Api, secret: string): void {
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

function endToEnd({
  connection: _,
  "keep-alive": __,
  expect: ___,
  ...headers
}: IncomingHttpHeaders): IncomingHttpHeaders {
  return headers;
}

/** Streams a call to the room's owner and its answer back. Gives a refusal if no answer came. */
export async function forward(
  request: FastifyRequest,
  reply: FastifyReply,
  peer: Peer,
  secret: string,
): Promise<Refusal | undefined> {
  // The room moved while the call was on its way. The caller's retry will find it.
  if (forwarded.has(request)) return unavailable;
  const origin = [secret, request.ip, request.protocol, request.host].map((part) => percentEncode(part)).join(" ");
  const headers = { ...endToEnd(request.headers), [peerHeader]: origin };
  const outgoing = httpRequest(peer.url, { path: request.url, method: request.method, headers, signal: peer.gone });
  request.raw.pipe(outgoing);
  reply.raw.once("close", () => outgoing.destroy());
  const answer = await new Promise<IncomingMessage | NodeJS.ErrnoException>((resolve) => {
    outgoing.once("response", resolve).on("error", resolve);
  });
  if (answer instanceof Error) {
    // The owner is dead. Answering when its lease ends saves the caller from backing off past that moment.
    if (answer.code === "ECONNREFUSED") await sleep(leaseMs, undefined, { signal: peer.gone }).catch(() => {});
    return unavailable;
  }
  reply.hijack();
  reply.raw.writeHead(answer.statusCode ?? 503, endToEnd(answer.headers));
  // A broken pipe closes both ends, which is all that either side needs to be told.
  pipeline(answer, reply.raw, () => {});
}
