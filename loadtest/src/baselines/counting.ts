import { cycled } from "../load/chance.ts";
import type { Intent, Table } from "../load/table.ts";
import { until } from "../load/waiting.ts";

export interface CountingClient {
  /** Settles once this client's own state shows the value. */
  set(value: number): Promise<void>;
  value(): number | undefined;
  leave(): void;
}

/** A baseline's room, whose clients take turns at setting its one number to the next. */
export class Counting implements Table {
  readonly #clients: readonly CountingClient[];
  #value = 0;

  constructor(clients: readonly CountingClient[]) {
    this.#clients = clients;
  }

  async choose(): Promise<Intent> {
    const value = ++this.#value;
    const sender = cycled(this.#clients, value);
    return { kind: "number", send: () => sender.set(value).then(() => undefined) };
  }

  verify(): Promise<void> {
    return until(() => this.#clients.every((client) => client.value() === this.#value), "A client missed an update.");
  }

  leave(): void {
    for (const client of this.#clients) client.leave();
  }
}
