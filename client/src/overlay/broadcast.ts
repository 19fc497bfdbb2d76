import type { Rules } from "@affray/shared/engine/known-conditions";
import type { Link } from "@affray/shared/protocol/links";
import type { LogEntry } from "@affray/shared/protocol/log";
import { standingIn } from "@affray/shared/recap/fights";
import type { Moment } from "@affray/shared/recap/timeline";
import { isRefusal, type Refusal } from "@affray/shared/refusal";
import { signal } from "@preact/signals";
import { RoomApi } from "../connection/http-api.ts";
import { joinTable, type TableConnection } from "../connection/table-connection.ts";
import { reloadOnceServed } from "../design/page-code.ts";
import { rollsIn } from "../table/log/rolls.ts";
import { loadRuleset, noPageFor } from "../table/ruleset-loader.ts";

const retryMs = 2_000;
const reloadMs = 30_000;
const entriesRecalled = 50;
const handoutMs = 20_000;
/** These leave the camera where it is. */
const tableTalk = ["chat", "roll", "draw", "label", "pin", "editNote", "erase", "show", "removeHandout"];

const notPublic = "An overlay shows only what is public. Use the overlay link from the table's menu.";
const replaced = "This overlay's link no longer works. Build a new one from the table's menu.";

function hasDice({ ledger }: LogEntry): boolean {
  return rollsIn(ledger).length > 0;
}

/** What an overlay shows, for as long as it is left running. It holds two entries, however many go by. */
export class Broadcast {
  readonly api: RoomApi;
  readonly moment = signal<(Moment & Rules) | undefined>(undefined);
  /** The last thing that happened on the board. */
  readonly action = signal<LogEntry | undefined>(undefined);
  readonly roll = signal<LogEntry | undefined>(undefined);
  /** The id of a handout, for a while after it is shown. */
  readonly handout = signal<string | undefined>(undefined);
  readonly trouble = signal<string | undefined>(undefined);
  readonly #link: Link;

  constructor(link: Link) {
    this.#link = link;
    this.api = new RoomApi(link);
    void this.#join();
  }

  async #join(): Promise<void> {
    const table = await joinTable(this.#link);
    if (isRefusal(table)) return this.#tryAgain(table);
    const ruleset = await loadRuleset(table.view.ruleset).catch(reloadOnceServed);
    if (table.ending) return this.#tryAgain(table.ending);
    if (!ruleset || table.member.role !== "spectator") {
      this.trouble.value = ruleset ? notPublic : noPageFor(table.view.ruleset);
      return table.close();
    }
    const show = (): void => {
      this.moment.value = { view: table.view, walls: table.walls, ruleset, settings: table.settings };
    };
    table.on("change", show);
    table.on("entry", (entry) => this.#takeIn(table, entry));
    table.on("status", (status) => {
      this.trouble.value = status === "live" ? undefined : "Reconnecting…";
      if (table.ending) this.#tryAgain(table.ending);
    });
    this.trouble.value = undefined;
    show();
    void this.#recallRoll(table);
  }

  #tryAgain({ error }: Refusal): void {
    if (error.code === "unauthorized") {
      this.moment.value = undefined;
      this.trouble.value = replaced;
    }
    if (error.code === "conflict") this.trouble.value = error.message;
    // A server that has been updated to another protocol, or been given the game, serves the page that knows it.
    if (error.code === "invalid" || error.code === "conflict") setTimeout(reloadOnceServed, reloadMs);
    else setTimeout(() => this.#join(), retryMs);
  }

  #takeIn(table: TableConnection, entry: LogEntry): void {
    if (entry.type === "show") this.#showHandout(Object.keys(table.view.handouts).at(-1));
    if (!tableTalk.includes(entry.type) && entry.type !== "prompt") this.action.value = entry;
    if (hasDice(entry)) this.roll.value = entry;
    else if (entry.of !== undefined) void this.#recallRoll(table);
  }

  #showHandout(id: string | undefined): void {
    this.handout.value = id;
    setTimeout(() => {
      if (this.handout.value === id) this.handout.value = undefined;
    }, handoutMs);
  }

  /** After joining, and after an undo or a redo, the latest roll has to be looked for. */
  async #recallRoll({ view }: TableConnection): Promise<void> {
    const shown = this.roll.value;
    const entries = await this.api.wholeLog(Math.max(0, view.seq - entriesRecalled));
    if (!isRefusal(entries) && this.roll.value === shown) this.roll.value = [...standingIn(entries)].findLast(hasDice);
  }
}
