import type { Server } from "node:net";

/** Tells the benchmark where to connect, in the words that `affray serve` uses. */
export function announce(server: Server): void {
  const address = server.address();
  if (typeof address === "object" && address) console.log(`The baseline is ready: http://127.0.0.1:${address.port}`);
}
