import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { createInterface } from "node:readline";
import { Redis } from "ioredis";
import { scratchFolder } from "./servers.ts";

export async function freePort() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  return port;
}

/** A real Redis on loopback, set up as the hosting page asks. `restart` keeps the port and the data. */
export class RedisProcess {
  static async start(settings = {}) {
    const redis = new RedisProcess({ port: await freePort(), dir: scratchFolder(), ...settings });
    await redis.launch();
    return redis;
  }

  constructor(settings) {
    this.settings = { bind: "127.0.0.1", save: "", appendonly: "yes", appendfsync: "always", ...settings };
    this.url = `redis://127.0.0.1:${settings.port}`;
  }

  async launch() {
    const args = Object.entries(this.settings).flatMap(([name, value]) => [`--${name}`, String(value)]);
    this.child = spawn("redis-server", args, { stdio: ["ignore", "pipe", "inherit"] });
    this.exited = once(this.child, "close");
    await new Promise((resolve, reject) => {
      createInterface(this.child.stdout).on("line", (line) => line.includes("Ready to accept") && resolve());
      this.exited.then(() => reject(new Error("Redis did not start.")), reject);
    });
  }

  async call(command, ...args) {
    const client = new Redis(this.url);
    try {
      return await client.call(command, ...args);
    } finally {
      client.disconnect();
    }
  }

  async stop() {
    this.child.kill("SIGKILL");
    await this.exited;
  }
}
