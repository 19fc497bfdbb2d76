import { fork } from "node:child_process";
import { on } from "node:events";
import type { Readable } from "node:stream";
import { limits } from "@affray/shared/limits";
import { granted, Refused, refuse } from "@affray/shared/refusal";
import type { Games } from "../../games/games.ts";
import { workerScript } from "../../installation.ts";
import type { Part } from "./reader.ts";
import type { RulesPart } from "./rules-file.ts";

/** The reader's first message: the games that it may check by itself, and how much it may read. */
export interface Briefing extends Pick<Games, "bundle" | "portable"> {
  mostBytes: number;
}

const memoryMb = limits.importMemoryBytes / 2 ** 20;
const tooHeavy = refuse("too-large", `Reading an imported file may take at most ${memoryMb} MB of memory.`);
const tooSlow = refuse(
  "too-large",
  `An imported file must arrive and be read at ${limits.importBytesPerSecond / 1_000} KB a second or more.`,
);

/** Aborts once the work has fallen `importSeconds` behind the least pace. Time saved earlier is not kept. */
class Pace {
  readonly #lateness = new AbortController();
  readonly signal = this.#lateness.signal;
  #dueAt = Infinity;
  #timer: NodeJS.Timeout | undefined;

  advance(bytes: number): void {
    const earned = this.#dueAt + (1_000 * bytes) / limits.importBytesPerSecond;
    this.#dueAt = Math.min(earned, performance.now() + 1_000 * limits.importSeconds);
    this.stop();
    this.#timer = setTimeout(() => this.#lateness.abort(), Math.max(0, this.#dueAt - performance.now()));
  }

  stop(): void {
    clearTimeout(this.#timer);
  }
}

function sizeOf(part: Part | RulesPart): number {
  if ("image" in part) return part.image.bytes.length;
  return "entries" in part ? part.entries.reduce((size, { document }) => size + document.length, 0) : 0;
}

/**
 * Reads an export or a rules file, in a process that ends with it.
 * Not a worker thread: one that runs out of memory inside `JSON.parse` takes the whole server with it.
 */
export async function* readApart(file: Readable, briefing: Briefing): AsyncGenerator<Part | RulesPart> {
  const reader = fork(workerScript("import-worker"), {
    // With so much room, V8 would let several times the live heap pile up before it collects.
    execArgv: [`--max-old-space-size=${memoryMb}`, "--heap-growing-percent=50"],
    serialization: "advanced",
    stdio: ["pipe", "ignore", "ignore", "ipc"],
  });
  reader.send(briefing, () => {});
  const pace = new Pace();
  const count = (chunk: Buffer): void => pace.advance(chunk.length);
  // A sender that hangs up leaves a file that is cut short.
  const cutShort = (): unknown => reader.stdin?.end();
  try {
    pace.advance(0);
    // The reader stops listening as soon as it has found a fault.
    if (reader.stdin)
      file
        .on("data", count)
        .once("close", cutShort)
        .pipe(reader.stdin.on("error", () => {}));
    for await (const [message] of on(reader, "message", { signal: pace.signal, close: ["close"] })) {
      const part = granted<Part | RulesPart>(message);
      pace.advance(sizeOf(part));
      yield part;
      if ("closing" in part || "end" in part) return;
      reader.send("taken", () => {});
    }
    if (reader.signalCode === "SIGABRT") throw new Refused(tooHeavy);
    throw new Error(`The reader of imports ended with ${reader.signalCode ?? reader.exitCode}.`);
  } catch (error) {
    throw pace.signal.aborted ? new Refused(tooSlow) : error;
  } finally {
    // A browser reads no answer until it has sent everything.
    file.off("data", count).unpipe().resume();
    pace.stop();
    reader.kill();
  }
}
