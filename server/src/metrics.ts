import { Counter, collectDefaultMetrics, Gauge, Histogram, Registry } from "prom-client";

/** What the server counts. No label holds anything that a user chose. */
export class Metrics {
  readonly registry = new Registry();

  readonly #commands = new Counter({
    name: "affray_commands_total",
    help: 'Commands answered, by outcome: "done" or the code of the refusal.',
    labelNames: ["outcome"],
    registers: [this.registry],
  });

  readonly #commandSeconds = new Histogram({
    name: "affray_command_seconds",
    help: "From a command reaching its room to its answer, storage included.",
    buckets: [0.001, 0.0025, 0.005, 0.01, 0.025, 0.1, 0.5, 2],
    registers: [this.registry],
  });

  #isWatched = false;

  readonly droppedSockets = new Counter({
    name: "affray_dropped_sockets_total",
    help: 'Sockets that the server cut off, by reason: "slow" or "flood".',
    labelNames: ["reason"],
    registers: [this.registry],
  });

  gauge(name: string, help: string, read: () => number): void {
    const gauge: Gauge = new Gauge({ name, help, registers: [this.registry], collect: () => gauge.set(read()) });
  }

  countCommand(outcome: string, ms: number): void {
    if (!this.#isWatched) return;
    this.#commands.inc({ outcome });
    this.#commandSeconds.observe(ms / 1_000);
  }

  /** Counting commands and sampling the process cost a little, so they start only once someone can read them. */
  watch(): void {
    this.#isWatched = true;
    collectDefaultMetrics({ register: this.registry });
  }
}
