import { Redis } from "ioredis";
import { freePort } from "./ports.ts";
import { Program, scratchFolder } from "./programs.ts";

type Settings = Record<string, string | number>;

/** A real Redis on loopback, set up as the hosting page asks. `restart` keeps the port and the data. */
export class RedisProcess extends Program {
  readonly settings: Settings;
  readonly url: string;

  static async start(settings: Settings = {}): Promise<RedisProcess> {
    const redis = new RedisProcess({ port: await freePort(), dir: scratchFolder(), ...settings });
    await redis.launch();
    return redis;
  }

  constructor(settings: Settings) {
    super();
    this.settings = { bind: "127.0.0.1", save: "", appendonly: "yes", appendfsync: "always", ...settings };
    this.url = `redis://127.0.0.1:${settings.port}`;
  }

  async launch(): Promise<void> {
    const args = Object.entries(this.settings).flatMap(([name, value]) => [`--${name}`, String(value)]);
    await this.run("redis-server", args, {}, /Ready to accept/);
  }

  async call(command: string, ...args: (string | number)[]): Promise<unknown> {
    const client = new Redis(this.url);
    try {
      return await client.call(command, ...args);
    } finally {
      client.disconnect();
    }
  }
}
