import { fileURLToPath } from "node:url";
import { type Environment, Program, scratchFolder } from "./programs.ts";
import type { ServerProcess } from "./servers.ts";

export const caddyfile: string = fileURLToPath(new URL("../../../deploy/Caddyfile", import.meta.url));

/** What docker-compose.yml gives its server number `index`, for a proxy that clients reach at `origin`. */
export function behindProxy(origin: string, index: number): Environment {
  return {
    AFFRAY_PUBLIC_URL: origin,
    AFFRAY_PUBLIC_ADDRESS: `${origin}/sockets/${index + 1}`,
    AFFRAY_TRUST_PROXY: "127.0.0.1",
  };
}

/** Caddy with the Caddyfile that is deployed, in front of two servers. Plain HTTP on loopback needs no certificate. */
export class ProxyProcess extends Program {
  readonly url: string;
  readonly #env: Environment;

  static async start(port: number, servers: readonly ServerProcess[]): Promise<ProxyProcess> {
    const proxy = new ProxyProcess(port, servers);
    await proxy.launch();
    return proxy;
  }

  constructor(port: number, servers: readonly ServerProcess[]) {
    super();
    this.url = `http://127.0.0.1:${port}`;
    const folder = scratchFolder();
    this.#env = {
      AFFRAY_PUBLIC_URL: this.url,
      AFFRAY_PROXY_PORT: String(port),
      AFFRAY_PROXY_BIND: "127.0.0.1",
      ...Object.fromEntries(servers.map(({ url }, index) => [`AFFRAY_SERVER_${index + 1}`, new URL(url).host])),
      XDG_CONFIG_HOME: folder,
      XDG_DATA_HOME: folder,
    };
  }

  async launch(): Promise<void> {
    await this.run("caddy", ["run", "--config", caddyfile], this.#env, /serving initial configuration/);
  }
}
