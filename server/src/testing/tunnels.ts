import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { createServer } from "node:https";
import { join } from "node:path";
import { pipeline } from "node:stream";
import { fileURLToPath } from "node:url";
import { listenOnLoopback } from "./ports.ts";
import { scratchFolder } from "./programs.ts";

const program = fileURLToPath(new URL("tunnel-program.mjs", import.meta.url));

/**
 * A folder to use as the whole PATH, so that no real tunnel can start. `moods` names the programs in it, each
 * "working", "failing" or "without-funnel". Each is behind a wrapper, as Tailscale is on a Mac.
 */
export function standInPrograms(moods) {
  const path = scratchFolder();
  const log = join(path, "runs");
  writeFileSync(log, "");
  for (const [name, mood] of Object.entries(moods)) {
    const script = `#!/bin/sh\n"${process.execPath}" "${program}" "${log}" ${name} ${mood} "$@"\nexit $?\n`;
    writeFileSync(join(path, name), script, { mode: 0o755 });
  }
  /** The tunnels opened so far, as `{pid, name, host, target}`. */
  const runs = () => readFileSync(log, "utf8").match(/.+/g)?.map(JSON.parse) ?? [];
  return { path, runs };
}

/** An HTTPS proxy on loopback in the place of a tunnel's far end. Only the latest run's host name leads anywhere. */
export async function startEdge({ runs }) {
  const making = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=edge -keyout - -out -";
  const pem = execFileSync("openssl", making.split(" "), { stdio: "pipe" });

  function pass({ url, method, headers, socket }) {
    const { host, target } = runs().at(-1);
    if (headers.host !== host) return void socket.destroy();
    const visitors = [headers["x-forwarded-for"], "203.0.113.7"].filter(Boolean).join(",");
    const forwarded = { ...headers, "x-forwarded-for": visitors, "x-forwarded-proto": "https" };
    return request(target + url, { method, headers: forwarded }).on("error", () => socket.destroy());
  }

  const edge = createServer({ key: pem, cert: pem }, (incoming, reply) => {
    const call = pass(incoming)?.on("response", (answer) =>
      pipeline(answer, reply.writeHead(answer.statusCode, answer.headers), () => {}),
    );
    if (call) incoming.pipe(call);
  }).on("upgrade", (incoming, socket) => {
    const call = pass(incoming)?.on("upgrade", ({ headers }, upstream, head) => {
      const lines = Object.entries(headers).map(([name, value]) => `${name}: ${value}\r\n`);
      socket.write(`HTTP/1.1 101 Switching Protocols\r\n${lines.join("")}\r\n`);
      socket.write(head);
      pipeline(socket, upstream, socket, () => {});
    });
    call?.end();
  });
  return { port: await listenOnLoopback(edge), close: () => edge.close().closeAllConnections() };
}
