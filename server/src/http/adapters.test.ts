import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { scratchFolder } from "../testing/programs.ts";
import { adapters } from "./adapters.ts";

const at = (address, internal = false) => [{ family: "IPv4", address, internal }];

test.each([
  { routes: "default via 192.168.1.1 dev wlan0 proto dhcp", home: "192.168.1.5", order: ["wlan0", "docker0"] },
  { routes: "172.17.0.0/16 dev docker0", home: "192.168.1.6", order: ["docker0", "wlan0"] },
])("with the routes $routes, the adapters are $order", ({ routes, home, order }) => {
  const folder = scratchFolder();
  writeFileSync(join(folder, "ip"), `#!/bin/sh\necho "${routes}"\n`, { mode: 0o755 });
  vi.stubEnv("PATH", folder);
  onTestFinished(() => vi.unstubAllEnvs());
  const found = adapters({ lo: at("127.0.0.1", true), docker0: at("172.17.0.1"), wlan0: at(home) });
  expect(found.map(({ name }) => name)).toEqual(order);
});
