import { type IncomingMessage, STATUS_CODES } from "node:http";
import { isIP } from "node:net";
import { type Refusal, refuse } from "@affray/shared/refusal";
import type { Config } from "../config.ts";
import { cameByTunnel } from "../tunnel/entrance.ts";
import { isLoopback } from "./addresses.ts";
import { type Api, statusOf } from "./api.ts";

/** Names that only a local network, or Tailscale, can give out. */
const networkName = /^[^.]+$|\.(local|localdomain|lan|home|internal|home\.arpa|fritz\.box|ts\.net)$/;
/** A monitor may call by any name, and these give a page nothing. */
const monitoring = /^\/(healthz|readyz|metrics)/;
const proxyHeaders = ["x-forwarded-for", "x-forwarded-host", "x-forwarded-proto", "forwarded"];

/**
 * A site can point its own name at 127.0.0.1, or at a home network, and so reach a server from a visitor's browser.
 * A server therefore answers only to names that no stranger controls, and to what a proxy passes on.
 */
export function refuseForeignHosts(api: Api, config: Config): void {
  const isOnNetwork = !isLoopback(config.host);
  // Its processes pass calls to each other under any of their names, and its proxy checks those.
  if (isOnNetwork && config.redisUrl) return;
  const { publicUrl, peerUrl, publicAddress, trustedProxies } = config;
  const ownNames = [publicUrl, peerUrl, publicAddress && `http://${publicAddress}`].flatMap((url) =>
    url ? new URL(url).hostname : [],
  );

  /** A page can forge a proxy's headers, but not the port that it came to, nor that it was loaded without TLS. */
  function isProxied({ headers, socket }: IncomingMessage, site: URL): boolean {
    if (!proxyHeaders.some((name) => name in headers)) return false;
    if (Number(site.port || 80) === socket.localPort) return false;
    return trustedProxies.length > 0 || (headers.origin !== site.origin && headers.origin !== "null");
  }

  function check(request: IncomingMessage): Refusal | undefined {
    if (cameByTunnel(request)) return undefined;
    const address = `http://${request.headers.host ?? "localhost"}`;
    if (!URL.canParse(address)) return refuse("invalid", "The Host header is not a host's name.");
    const site = new URL(address);
    const name = site.hostname.replace(/^\[|\]$|\.$/g, "");
    const isOwn = isIP(name) !== 0 || /(^|\.)localhost$/.test(name) || ownNames.includes(name);
    if (isOwn || (isOnNetwork && networkName.test(name)) || isProxied(request, site)) return undefined;
    return refuse(
      "forbidden",
      `This server does not answer to the host name "${name}". Open it at http://localhost:${request.socket.localPort}, ` +
        "or start it with --public-url (AFFRAY_PUBLIC_URL) set to the address that people use.",
    );
  }

  api.addHook("onRequest", (request, reply, done) => {
    const refusal = monitoring.test(request.routeOptions.url ?? "") ? undefined : check(request.raw);
    if (refusal) reply.send(refusal);
    else done();
  });
  // Fastify never sees an upgrade. The socket server leaves alone a connection that has already been answered.
  api.server.prependListener("upgrade", (request, socket) => {
    const refusal = check(request);
    if (!refusal) return;
    const status = statusOf(refusal);
    const head = `HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\nConnection: close\r\nContent-Type: application/json`;
    socket.on("error", () => {}).end(`${head}\r\n\r\n${JSON.stringify(refusal)}`);
  });
}
