import { cameByTunnel, visitorOf } from "../tunnel/entrance.ts";
import { isLoopback } from "./addresses.ts";
import type { Api } from "./api.ts";

/** Gives a call through the tunnel its visitor's address, which is never this machine's. */
export function identifyVisitors(api: Api): void {
  api.addHook("onRequest", (request, _reply, done) => {
    if (cameByTunnel(request.raw)) {
      const visitor = visitorOf(request.raw);
      Object.defineProperties(request, {
        ip: { value: visitor && !isLoopback(visitor) ? visitor : "tunnel" },
        protocol: { value: "https" },
        host: { value: request.headers.host ?? "" },
      });
    }
    done();
  });
}
