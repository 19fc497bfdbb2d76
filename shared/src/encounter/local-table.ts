import type { Dice } from "../dice/dice.ts";
import type { Member } from "../protocol/calls.ts";
import type { Command } from "../protocol/commands.ts";
import type { LogEntry } from "../protocol/log.ts";
import type { View } from "../protocol/view.ts";
import { isRefusal, type Refusal } from "../refusal.ts";
import { gm, viewerOf } from "./audience.ts";
import { bookOf } from "./commands/book.ts";
import { readCommand } from "./dispatch.ts";
import { type Entry, firstHead, logEntryFor, seqFor } from "./entry.ts";
import { entriesNeeded } from "./history.ts";
import { openingOf } from "./opening.ts";
import { type Position, resolve } from "./resolve.ts";
import type { Ruleset } from "./ruleset.ts";
import { stateOf } from "./state.ts";
import { viewOf } from "./views.ts";

/** A whole table in memory, with no server: the same rules, views, logs and undo. */
export class LocalTable {
  readonly ruleset: Ruleset;
  readonly entries: Entry[] = [];
  position: Position;
  dice: Dice;
  readonly #seats = new Map<string, string>();

  /** Throws if the settings are not the ruleset's. */
  constructor(ruleset: Ruleset, dice: Dice, settings: Record<string, unknown> = {}) {
    const opening = openingOf(ruleset, { settings });
    if (isRefusal(opening)) throw new Error(opening.error.message);
    this.ruleset = ruleset;
    this.dice = dice;
    this.position = { state: stateOf(opening), head: firstHead };
  }

  /** Makes a player, whose seat id is given back in the member. */
  seat(name: string): Member & { role: "player" } {
    const seat = `seat-${this.#seats.size + 1}`;
    this.#seats.set(seat, name);
    return { role: "player", seat, name };
  }

  send(command: Command, sender: Member = gm): LogEntry | Refusal {
    const { ruleset, dice, position } = this;
    const book = bookOf(ruleset);
    const order = readCommand(book, command);
    if (isRefusal(order)) return order;
    const recalled = entriesNeeded(position.head, order.command.type).flatMap((seq) => this.entries[seq - 1] ?? []);
    const resolution = resolve(position, order, { ruleset, book, dice, seats: this.#seats, sender, time: 0, recalled });
    if (isRefusal(resolution)) return resolution;
    this.position = { state: resolution.state, head: resolution.head };
    this.entries.push(resolution.entry);
    const entry = logEntryFor(resolution.entry, sender);
    if (!entry) throw new Error("A sender always sees its own entry.");
    return entry;
  }

  view(member: Member = gm): View {
    const { state, head } = this.position;
    return viewOf({ ruleset: this.ruleset, state, sees: viewerOf(member) }, seqFor(head.counts, member));
  }

  log(member: Member = gm): LogEntry[] {
    return this.entries.flatMap((entry) => logEntryFor(entry, member) ?? []);
  }
}
