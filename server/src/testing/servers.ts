import { execFile } from "node:child_process";
import { fileURLToPath } from "node:url";
import { type Environment, Program, scratchFolder } from "./programs.ts";

export { scratchFolder };

export const builtCommand: string = fileURLToPath(new URL("../../../dist/server/affray.js", import.meta.url));

/** `affray serve` in a process of its own, on a free port. `restart` keeps the port and the data. */
export class ServerProcess extends Program {
  readonly command: string;
  readonly env: Environment;
  args: string[] = [];
  url = "";

  static async start({
    env = {},
    command = builtCommand,
    args = [],
  }: {
    env?: Environment;
    command?: string;
    args?: string[];
  } = {}) {
    const server = new ServerProcess(command, {
      PORT: "0",
      AFFRAY_DATA: scratchFolder(),
      AFFRAY_RATE_LIMITS: "off",
      ...env,
    });
    server.args = args;
    await server.launch();
    return server;
  }

  constructor(command: string, env: Environment) {
    super();
    this.command = command;
    this.env = env;
  }

  /** The link that it last printed, with the operator's key. */
  get operatorLink(): string {
    return this.output.match(/(?<=is ready: )\S+/g)?.at(-1) ?? "";
  }

  async launch(): Promise<void> {
    this.url = await this.run(
      process.execPath,
      [this.command, "serve", ...this.args],
      this.env,
      /(?<=is ready: )http:\/\/[^/\s]+/,
    );
    this.env.PORT = new URL(this.url).port;
  }
}

/** Runs a subcommand to its end, on the same store as a server. */
export function affray({ env }: { env: Environment }, ...args: string[]): Promise<{ code: unknown; said: string }> {
  return new Promise((resolve) => {
    execFile(process.execPath, [builtCommand, ...args], { env }, (error, stdout, stderr) =>
      resolve({ code: error?.code ?? 0, said: stdout + stderr }),
    );
  });
}
