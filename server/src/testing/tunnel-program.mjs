// Stands in for `tailscale` or `cloudflared`, with their arguments and their output. See tunnels.ts.
import { randomUUID } from "node:crypto";
import { appendFileSync } from "node:fs";

const [runs, name, mood, ...args] = process.argv.slice(2);

function fail(words) {
  console.error(words);
  process.exit(1);
}

function stayOpen(host) {
  appendFileSync(runs, `${JSON.stringify({ pid: process.pid, name, host, target: args.at(-1) })}\n`);
  setInterval(() => {}, 60_000);
}

function tailscale() {
  if (args[0] === "status") {
    const CapMap = mood === "without-funnel" ? { https: null } : { https: null, funnel: null };
    return console.log(JSON.stringify({ BackendState: "Running", Self: { CapMap } }));
  }
  if (args[0] !== "funnel" || args.length !== 2) fail("Error: invalid number of arguments");
  if (mood === "failing") fail("sending serve config: Access denied: serve config denied");
  stayOpen("den.tail1234.ts.net");
  console.log(
    `Available on the internet:\n\nhttps://den.tail1234.ts.net/\n|-- proxy ${args[1]}\n\nPress Ctrl+C to exit.`,
  );
}

function cloudflared() {
  const log = (words) => console.error(`${new Date().toISOString()} INF ${words}`);
  if (args[0] !== "tunnel" || args.at(-2) !== "--url") fail("Incorrect Usage.");
  log("Quick tunnels are subject to terms (https://www.cloudflare.com/website-terms/).");
  if (mood === "failing")
    fail('\x1b[31mfailed to request quick Tunnel: Post "https://api.trycloudflare.com/tunnel": no such host');
  const host = `${randomUUID()}.trycloudflare.com`;
  stayOpen(host);
  log(`|  https://${host}  |`);
  log("Registered tunnel connection connIndex=0 protocol=quic");
  process.on("SIGUSR2", () => log("Retrying connection in up to 1s connIndex=0"));
  process.on("SIGHUP", () => log("Registered tunnel connection connIndex=0 protocol=quic"));
}

({ tailscale, cloudflared })[name]();
