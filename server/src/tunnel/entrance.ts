import { once } from "node:events";
import type { Server as HttpServer, IncomingMessage } from "node:http";
import { createServer, isIP, type Socket } from "node:net";

const tunnelled = new WeakSet<Socket>();

export function cameByTunnel({ socket }: IncomingMessage): boolean {
  return tunnelled.has(socket);
}

/** Funnel replaces this header and Cloudflare adds to its end, so only the last address is not the visitor's own word. */
export function visitorOf({ headers }: IncomingMessage): string | undefined {
  const address = headers["x-forwarded-for"]?.toString().split(",").at(-1)?.trim() ?? "";
  return isIP(address) ? address : undefined;
}

/**
 * Opens a port of its own for a tunnel, and gives its address. A tunnel's connections come from loopback, and only
 * the port that they come to tells them from this machine's, whatever their headers say.
 */
export async function openEntrance(server: HttpServer, signal: AbortSignal): Promise<string> {
  const sockets = new Set<Socket>();
  const entrance = createServer({ allowHalfOpen: true, noDelay: true }, (socket) => {
    tunnelled.add(socket);
    sockets.add(socket.once("close", () => sockets.delete(socket)));
    server.emit("connection", socket);
  });
  signal.addEventListener("abort", () => {
    for (const socket of sockets) socket.destroy();
  });
  await once(entrance.listen({ host: "127.0.0.1", port: 0, signal }), "listening", { signal });
  const address = entrance.address();
  if (typeof address !== "object" || !address) throw new Error("The tunnel's entrance has no port.");
  return `http://127.0.0.1:${address.port}`;
}
