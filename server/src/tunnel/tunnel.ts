import { EventEmitter } from "node:events";
import type { Server as HttpServer } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import type { TunnelStatus } from "@affray/shared/protocol/operator";
import type { Logger } from "pino";
import { openEntrance } from "./entrance.ts";
import { runProgram } from "./program-run.ts";
import { findPrograms, installLine, type TunnelProgram } from "./programs.ts";

// Cloudflare turns away an address that asks for tunnels too often.
const firstWaitMs = 1_000;
const longestWaitMs = 60_000;

/** The way in from the internet, which is kept open from `start` until `stop`. */
export class Tunnel extends EventEmitter<{ change: [TunnelStatus] }> {
  status: TunnelStatus = { state: "off" };
  readonly #logger: Logger;
  #stopping: AbortController | undefined;
  #ended: Promise<void> = Promise.resolve();

  constructor(logger: Logger) {
    super();
    this.#logger = logger;
  }

  get isOn(): boolean {
    return this.#stopping !== undefined;
  }

  get origin(): string | undefined {
    return this.status.state === "open" ? this.status.origin : undefined;
  }

  start(server: HttpServer): void {
    if (this.#stopping) return;
    this.#stopping = new AbortController();
    const { signal } = this.#stopping;
    this.#show({ state: "starting" });
    this.#ended = this.#ended
      .then(() => this.#keepOpen(server, signal))
      .catch((error: unknown) => {
        if (signal.aborted) return;
        this.#logger.error({ reason: String(error) }, "The tunnel could not be run");
        this.#end({ state: "off" });
      });
  }

  /** Settles once the program has ended. */
  stop(): Promise<void> {
    if (this.#stopping) this.#end({ state: "off" });
    return this.#ended;
  }

  #end(status: TunnelStatus): void {
    this.#stopping?.abort();
    this.#stopping = undefined;
    this.#show(status);
  }

  #show(status: TunnelStatus): void {
    this.status = status;
    this.emit("change", status);
  }

  /** Each program is tried in turn until one opens. That one is kept, so that an address which can last does. */
  async #keepOpen(server: HttpServer, signal: AbortSignal): Promise<void> {
    let programs = await findPrograms();
    signal.throwIfAborted();
    if (programs.length === 0) return this.#end({ state: "missing", install: installLine() });
    const target = await openEntrance(server, signal);
    for (let waitMs = firstWaitMs; ; waitMs = Math.min(2 * waitMs, longestWaitMs)) {
      for (const program of programs) {
        const startedAt = performance.now();
        if (!(await this.#run(program, target, signal))) continue;
        if (performance.now() - startedAt > longestWaitMs) waitMs = firstWaitMs;
        programs = [program];
        break;
      }
      await sleep(waitMs, undefined, { signal });
    }
  }

  /** Gives, once the program has ended, whether it ever opened. */
  async #run(program: TunnelProgram, target: string, signal: AbortSignal): Promise<boolean> {
    let hasOpened = false;
    const showFault = (fault: string): void => this.#show({ state: "retrying", program: program.name, fault });
    signal.throwIfAborted();
    const lastWords = await runProgram(program, target, {
      signal,
      onAddress: (origin) => {
        hasOpened = true;
        if (signal.aborted) return;
        if (origin) this.#show({ state: "open", program: program.name, origin });
        else showFault("It has lost its connection.");
      },
    });
    signal.throwIfAborted();
    showFault(lastWords);
    return hasOpened;
  }
}
