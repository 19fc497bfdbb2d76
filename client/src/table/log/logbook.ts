import type { LogEntry } from "@affray/shared/protocol/log";
import { undoneIn } from "@affray/shared/recap/fights";
import { isRefusal, type Refusal } from "@affray/shared/refusal";
import { computed, type ReadonlySignal, signal } from "@preact/signals";
import { isPassing } from "../../connection/http-api.ts";
import type { TableConnection } from "../../connection/table-connection.ts";
import { retryMs } from "../../design/loading.tsx";

export const pageLength = 100;

/** The newest part of a viewer's log. It grows forwards as things happen, and backwards on request. */
export class Logbook {
  /** Oldest first, with no gaps. */
  readonly entries = signal<readonly LogEntry[]>([]);
  /** The last entry that has not been fetched; 0 when there is none. */
  readonly older = signal(0);
  /** Why the last fetch of older entries failed. */
  readonly fault = signal<Refusal | undefined>(undefined);

  /** The entries that stand undone. */
  readonly undone: ReadonlySignal<ReadonlySet<number>> = computed(() => undoneIn(this.entries.value));

  /** GM only: what undo and redo would act on. */
  readonly next: ReadonlySignal<LogEntry["next"]> = computed(() => this.entries.value.at(-1)?.next);

  readonly #connection: TableConnection;
  #isFetching = false;
  #retry: ReturnType<typeof setTimeout> | undefined;

  constructor(connection: TableConnection) {
    this.#connection = connection;
    this.#startAfter(connection.view.seq);
    connection.on("entry", (entry) => {
      const last = this.entries.value.at(-1)?.seq ?? this.older.value;
      // A server restored from a backup counts again from an earlier entry.
      if (entry.seq !== last + 1) this.#startAfter(entry.seq - 1);
      this.entries.value = [...this.entries.value, entry];
    });
  }

  async fetchOlder(): Promise<void> {
    const last = this.older.value;
    if (last === 0 || this.#isFetching) return;
    this.#isFetching = true;
    clearTimeout(this.#retry);
    const after = Math.max(0, last - pageLength);
    const page = await this.#connection.api.log(after, last - after);
    this.#isFetching = false;
    this.fault.value = isRefusal(page) ? page : undefined;
    if (isRefusal(page)) {
      if (isPassing(page)) this.#retry = setTimeout(() => this.fetchOlder(), retryMs);
      return;
    }
    if (this.older.value !== last) return this.fetchOlder();
    // Where history has been dropped, the page starts later than was asked, and nothing is older.
    this.entries.value = [...page.entries.filter(({ seq }) => seq <= last), ...this.entries.value];
    this.older.value = page.entries[0]?.seq === after + 1 ? after : 0;
  }

  /** Reads the log afresh, once history has been dropped from it. */
  reload(): void {
    this.#startAfter(this.#connection.view.seq);
  }

  #startAfter(seq: number): void {
    this.entries.value = [];
    this.older.value = seq;
    void this.fetchOlder();
  }
}
