import { Piscina } from "piscina";
import { workerScript } from "../../installation.ts";
import type { JobInput, JobName, JobOutput } from "./upload-worker.ts";

/** Threads for files and images. They start with the first job, and stop when idle to give their memory back. */
export class WorkerPool {
  readonly #pool: Piscina;

  constructor(maxThreads: number) {
    const filename = workerScript("upload-worker").href;
    this.#pool = new Piscina({ filename, minThreads: 0, maxThreads, idleTimeout: 60_000, atomics: "disabled" });
  }

  async run<Job extends JobName>(job: Job, ...input: JobInput<Job>): Promise<Awaited<JobOutput<Job>>> {
    // Unless the main thread holds sharp's shared libraries too, glibc unloads them with the first thread to stop.
    await import("sharp");
    return await this.#pool.run({ job, input });
  }

  close(): Promise<void> {
    return this.#pool.close({ force: true });
  }
}
