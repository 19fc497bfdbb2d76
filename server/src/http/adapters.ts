import { networkInterfaces } from "node:os";
import { gateway4sync } from "default-gateway";
import { LRUCache } from "lru-cache";

export interface Adapter {
  name: string;
  address: string;
}

function defaultRouteAdapter(): string {
  try {
    return gateway4sync().int ?? "";
  } catch {
    // A machine may have no default route.
    return "";
  }
}

/** Finding the route runs a program, so it is done again only when the adapters have changed. */
const routes = new LRUCache<string, string>({ max: 1, memoMethod: defaultRouteAdapter });

/** This machine's addresses on its networks. That of the default route is first, ahead of VPNs and virtual machines. */
export function adapters(interfaces = networkInterfaces()): Adapter[] {
  const all = Object.entries(interfaces).flatMap(([name, addresses = []]) =>
    addresses.flatMap(({ family, internal, address }) => (family === "IPv4" && !internal ? { name, address } : [])),
  );
  if (all.length < 2) return all;
  const routed = routes.memo(JSON.stringify(all));
  return all.sort((a, b) => Number(b.name === routed) - Number(a.name === routed));
}
