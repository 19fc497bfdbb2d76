import { isIPv6 } from "node:net";
import type { CreatedRoom, Sharing } from "@affray/shared/protocol/calls";
import { formatLink } from "@affray/shared/protocol/links";
import type { FastifyRequest } from "fastify";
import type { Config } from "../config.ts";
import { adapters } from "./adapters.ts";

export interface PublicUrl {
  origin: string;
  reach: Sharing["reach"];
}

/** What decides the address in links. */
interface Site {
  config: Config;
  tunnel: { origin: string | undefined };
}

export function isLoopback(host: string): boolean {
  return /^(localhost|(::ffff:)?127(\.\d+){3}|\[?::1\]?)$/i.test(host);
}

export function isWildcard(host: string): boolean {
  return host === "0.0.0.0" || host === "::";
}

/** `anyOf` stands in for a host that means every network. */
export function originOf(host: string, port: number, anyOf = "127.0.0.1"): string {
  const named = isWildcard(host) ? anyOf : host;
  return `http://${isIPv6(named) ? `[${named}]` : named}:${port}`;
}

/** Where others can find a server that listens as configured. */
export function publicUrlOf({ publicUrl, host }: Config, port: number): PublicUrl {
  if (publicUrl)
    return { origin: publicUrl, reach: isLoopback(new URL(publicUrl).hostname) ? "this-machine" : "public" };
  const outward = isWildcard(host) ? adapters()[0]?.address : host;
  return {
    origin: originOf(outward ?? host, port),
    reach: outward && !isLoopback(outward) ? "network" : "this-machine",
  };
}

/** With no tunnel or public URL, the address by which the caller came is the one to pass on, unless it is loopback. */
export function publicUrlFor({ config, tunnel }: Site, request: FastifyRequest): PublicUrl {
  if (tunnel.origin) return { origin: tunnel.origin, reach: "public" };
  const configured = publicUrlOf(config, request.socket.localPort ?? config.port);
  const used = `${request.protocol}://${request.host}`;
  if (config.publicUrl || !URL.canParse(used)) return configured;
  const { origin, hostname } = new URL(used);
  if (!isLoopback(hostname)) return { origin, reach: "network" };
  return configured.reach === "this-machine" ? { origin, reach: "this-machine" } : configured;
}

export function linksOf(origin: string, room: string, tokens: CreatedRoom["tokens"]): CreatedRoom["links"] {
  return {
    gm: formatLink({ origin, kind: "table", room, token: tokens.gm }),
    invite: formatLink({ origin, kind: "join", room, token: tokens.invite }),
    spectator: formatLink({ origin, kind: "table", room, token: tokens.spectator }),
    overlay: formatLink({ origin, kind: "overlay", room, token: tokens.spectator }),
  };
}

export function withLinks(site: Site, request: FastifyRequest, room: Omit<CreatedRoom, "links">): CreatedRoom {
  return { ...room, links: linksOf(publicUrlFor(site, request).origin, room.id, room.tokens) };
}
