import { readConfig } from "../config.ts";
import { startServer } from "../server.ts";
import { scratchFolder } from "./servers.ts";

/** The real server inside the test's own process, on a free port. Only one can run at a time. */
export function startTestServer(config = {}, parts = {}) {
  const defaults = readConfig({
    PORT: "0",
    AFFRAY_DATA: scratchFolder(),
    AFFRAY_RATE_LIMITS: "off",
    AFFRAY_LOG: "silent",
  });
  return startServer({ ...defaults, ...config }, parts);
}
