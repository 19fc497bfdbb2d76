import { type ChildProcess, type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";

export type Environment = Record<string, string | undefined>;

const running = new Set<ChildProcess>();
const scratchRoot = mkdtempSync(join(tmpdir(), "affray-test-"));
process.once("exit", () => {
  for (const child of running) child.kill("SIGKILL");
  rmSync(scratchRoot, { recursive: true, force: true, maxRetries: 3 });
});

export function scratchFolder(): string {
  return mkdtempSync(join(scratchRoot, "data-"));
}

/** A program that can be stopped and launched again, and that ends when this process exits. */
export abstract class Program {
  declare child: ChildProcessWithoutNullStreams;
  /** Settles with the exit code and the signal. */
  declare exited: Promise<unknown[]>;
  /** All that it has printed, over all its runs. */
  output = "";

  abstract launch(): Promise<void>;

  get isRunning(): boolean {
    return running.has(this.child);
  }

  async stop(signal: NodeJS.Signals = "SIGKILL"): Promise<unknown[]> {
    this.child.kill(signal);
    return await this.exited;
  }

  async restart(signal: NodeJS.Signals = "SIGKILL"): Promise<void> {
    await this.stop(signal);
    await this.launch();
  }

  /** Gives the text that `ready` matches, once the program has printed it. */
  protected run(program: string, args: string[], env: Environment, ready: RegExp): Promise<string> {
    const child = spawn(program, args, { env: { PATH: process.env.PATH, HOME: process.env.HOME, ...env } });
    running.add(child);
    this.child = child;
    this.exited = once(child, "close").finally(() => running.delete(child));
    return new Promise((resolve, reject) => {
      for (const stream of [child.stdout, child.stderr]) {
        createInterface(stream).on("line", (line) => {
          this.output += `${line}\n`;
          const [found] = ready.exec(line) ?? [];
          if (found) resolve(found);
        });
      }
      this.exited.then(() => reject(new Error(`${program} did not start:\n${this.output}`)), reject);
    });
  }
}
