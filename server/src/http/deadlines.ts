import type { Api } from "./api.ts";

/** Time for the largest map to come through a slow link. */
const requestMs = 30 * 60_000;

/** Cuts off a request that takes too long to arrive. An import may be far larger, and is held to a pace instead. */
export function limitRequestTime(api: Api): void {
  api.addHook("onRequest", ({ raw, routeOptions }, _reply, done) => {
    if (routeOptions.url !== "/api/imports") {
      const deadline = setTimeout(() => raw.complete || raw.destroy(), requestMs).unref();
      raw.once("close", () => clearTimeout(deadline));
    }
    done();
  });
}
