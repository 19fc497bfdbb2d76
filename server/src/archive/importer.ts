import { fork } from "node:child_process";
import { setImmediate as nextTurn } from "node:timers/promises";
import { limits } from "@affray/shared/limits";
import type { CreatedRoom } from "@affray/shared/protocol/calls";
import { isRefusal, type Refusal, refuse } from "@affray/shared/refusal";
import { rulesets as builtIn } from "@affray/shared/rulesets/index";
import pLimit from "p-limit";
import { workerScript } from "../installation.ts";
import { digestOf, newToken } from "../rooms/access.ts";
import type { Directory } from "../rooms/directory.ts";
import type { StoredImage } from "../store/store.ts";
import { damaged } from "./container.ts";
import type { ExportedTable } from "./export-file.ts";
import { checkKit } from "./kits.ts";

const memoryMb = limits.importMemoryBytes / 2 ** 20;

const tooSlow = refuse("too-large", `Reading an imported file may take at most ${limits.importSeconds} seconds.`);
const tooHeavy = refuse("too-large", `Reading an imported file may take at most ${memoryMb} MB of memory.`);

/** The decoder works on threads of its own, and is loaded only by a server that needs it. */
async function checkImage({ id, bytes }: StoredImage): Promise<Refusal | undefined> {
  const [{ keepPicture }, { mapSide }] = await Promise.all([
    import("../images/keeping.ts"),
    import("../images/decoder.ts"),
  ]);
  return isRefusal(await keepPicture(bytes, mapSide ** 2))
    ? damaged(`the image ${id} cannot be read`).refusal
    : undefined;
}

/** Makes tables from exported files, one at a time, each read in a process that ends with it. */
export class Importer {
  readonly #directory: Directory;
  readonly #inTurn = pLimit(1);

  constructor(directory: Directory) {
    this.#directory = directory;
  }

  import(file: Uint8Array): Promise<Omit<CreatedRoom, "links"> | Refusal> {
    return this.#inTurn(() => this.#import(file));
  }

  async #import(file: Uint8Array): Promise<Omit<CreatedRoom, "links"> | Refusal> {
    const deadline = AbortSignal.timeout(limits.importSeconds * 1_000);
    const table = await this.#read(file, deadline);
    if (isRefusal(table)) return table;
    const ruleset = this.#directory.rulesets.find(({ id }) => id === table.ruleset);
    if (!ruleset) return refuse("invalid", `That table plays "${table.ruleset}", which this server does not have.`);
    const checks = [
      // A ruleset added from outside exists only on this thread.
      ...table.kits.map((kit) => () => nextTurn().then(() => checkKit(ruleset, kit))),
      ...table.contents.images.map((image) => () => checkImage(image)),
    ];
    for (const check of checks) {
      const refusal = deadline.aborted ? tooSlow : await check();
      if (refusal) return refusal;
    }
    // Nobody is given these tokens, so each seat waits for the GM to replace its link.
    const seats = table.seats.map((seat) => ({ ...seat, digest: digestOf(newToken()) }));
    return this.#directory.found(table.contents, seats);
  }

  /** Not a worker thread: one that runs out of memory inside `JSON.parse` takes the whole server with it. */
  #read(file: Uint8Array, signal: AbortSignal): Promise<ExportedTable | Refusal> {
    const reader = fork(workerScript("import-worker"), {
      execArgv: [`--max-old-space-size=${memoryMb}`],
      serialization: "advanced",
      stdio: "ignore",
      signal,
    });
    const ids = this.#directory.rulesets.filter((each) => builtIn.includes(each)).map(({ id }) => id);
    return new Promise<ExportedTable | Refusal>((resolve, reject) => {
      reader.once("message", resolve);
      reader.on("error", (error) => (signal.aborted ? resolve(tooSlow) : reject(error)));
      reader.once("close", (code, cause) =>
        cause === "SIGABRT"
          ? resolve(tooHeavy)
          : reject(new Error(`The reader of imports ended with ${cause ?? code}.`)),
      );
      reader.send({ file, builtIn: ids });
    }).finally(() => reader.kill());
  }
}
