import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

export const builtCommand = fileURLToPath(new URL("../../../dist/server/affray.js", import.meta.url));

const scratchRoot = mkdtempSync(join(tmpdir(), "affray-test-"));
process.once("exit", () => rmSync(scratchRoot, { recursive: true, force: true }));

export function scratchFolder() {
  return mkdtempSync(join(scratchRoot, "data-"));
}

/** `affray serve` in a process of its own, on a free port. `restart` keeps the port and the data. */
export class ServerProcess {
  static async start({ env = {}, command = builtCommand } = {}) {
    const server = new ServerProcess(command, {
      PORT: "0",
      AFFRAY_DATA: scratchFolder(),
      AFFRAY_RATE_LIMITS: "off",
      ...env,
    });
    await server.launch();
    return server;
  }

  constructor(command, env) {
    this.command = command;
    this.env = env;
    /** All that it has printed, over all its runs. */
    this.output = "";
  }

  async launch() {
    const env = { PATH: process.env.PATH, HOME: process.env.HOME, ...this.env };
    this.child = spawn(process.execPath, [this.command, "serve"], { env, stdio: ["ignore", "pipe", "pipe"] });
    this.exited = once(this.child, "close");
    this.child.stderr.on("data", (text) => {
      this.output += text;
    });
    this.url = await new Promise((resolve, reject) => {
      createInterface(this.child.stdout).on("line", (line) => {
        this.output += `${line}\n`;
        const [, url] = /is ready: (\S+)/.exec(line) ?? [];
        if (url) resolve(url);
      });
      this.exited.then(() => reject(new Error(`The server did not start:\n${this.output}`)));
    });
    this.env.PORT = new URL(this.url).port;
  }

  async stop(signal = "SIGKILL") {
    this.child.kill(signal);
    return await this.exited;
  }

  async restart(signal = "SIGKILL") {
    await this.stop(signal);
    await this.launch();
  }
}
