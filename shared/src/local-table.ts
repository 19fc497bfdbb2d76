import { fullRegistryOf } from "./autoplay/command.ts";
import { openingOf } from "./commands/opening.ts";
import type { Dice } from "./dice/dice.ts";
import { type Checkpoint, loadCheckpoint, type Outcome } from "./engine/checkpoint.ts";
import { readCommand } from "./engine/dispatch.ts";
import { type Entry, logEntryFor, seqFor } from "./engine/entry.ts";
import { entriesNeeded } from "./engine/history.ts";
import { disclose } from "./engine/preparation.ts";
import { resolve } from "./engine/resolve.ts";
import type { Ruleset } from "./engine/ruleset.ts";
import { knowledgeOf } from "./preview/knowledge.ts";
import type { Knowledge } from "./preview/predicted-table.ts";
import type { Member } from "./protocol/calls.ts";
import type { Command } from "./protocol/commands.ts";
import type { LogEntry } from "./protocol/log.ts";
import type { View } from "./protocol/view.ts";
import { granted, isRefusal, type Refusal } from "./refusal.ts";
import type { State } from "./state/state.ts";
import { gm, viewerOf } from "./visibility/audience.ts";
import { viewOf } from "./visibility/views.ts";

/** A whole table in memory, with no server: the same rules, views, logs and undo. */
export class LocalTable {
  readonly ruleset: Ruleset;
  readonly entries: Entry[] = [];
  checkpoint: Checkpoint;
  dice: Dice;
  /** While false, what the GM prepares is kept from the others until one of them looks. */
  isWatched = true;
  /** While true, a reaction that would ask is used, and the table never waits. */
  takesAskAsAlways = false;
  readonly #seats = new Map<string, string>();

  /** Throws if the settings are not the ruleset's. */
  constructor(ruleset: Ruleset, dice: Dice, settings: Record<string, unknown> = {}) {
    const opening = openingOf(ruleset, { settings });
    if (isRefusal(opening)) throw new Error(opening.error.message);
    this.ruleset = ruleset;
    this.dice = dice;
    this.checkpoint = loadCheckpoint(opening);
  }

  /** A table set with the game's sample fight, not yet started. Throws if the game has none. */
  static sample(ruleset: Ruleset, dice: Dice, settings: Record<string, unknown> = {}): LocalTable {
    if (!ruleset.sample) throw new Error(`${ruleset.name} has no sample.`);
    const table = new LocalTable(ruleset, dice, settings);
    table.checkpoint = loadCheckpoint(granted(openingOf(ruleset, { ...ruleset.sample, settings })));
    return table;
  }

  get state(): State {
    return this.checkpoint.state;
  }

  /** Makes a player, whose seat id is given back in the member. */
  seat(name: string): Member & { role: "player" } {
    const seat = `seat-${this.#seats.size + 1}`;
    this.#seats.set(seat, name);
    return { role: "player", seat, name };
  }

  send(command: Command, sender: Member = gm): LogEntry | Refusal {
    const { ruleset, dice, checkpoint, isWatched, takesAskAsAlways } = this;
    const registry = fullRegistryOf(ruleset);
    const parsed = readCommand(registry, command);
    if (isRefusal(parsed)) return parsed;
    const recalled = entriesNeeded(checkpoint.head, parsed.command.type).flatMap(
      (seq) => this.entries.find(({ head }) => head.counts.gm === seq) ?? [],
    );
    const context = {
      ruleset,
      registry,
      dice,
      seats: this.#seats,
      sender,
      time: 0,
      recalled,
      isWatched,
      takesAskAsAlways,
    };
    const resolution = resolve(checkpoint, parsed, context);
    if (isRefusal(resolution)) return resolution;
    if (resolution.disclosure) this.#keep(resolution.disclosure);
    this.#keep(resolution);
    const entry = logEntryFor(resolution.entry, sender);
    if (!entry) throw new Error("A sender always sees its own entry.");
    return entry;
  }

  view(member: Member = gm): View {
    this.#showTo(member);
    const { state, head } = this.checkpoint;
    return viewOf({ ruleset: this.ruleset, state, sees: viewerOf(member) }, seqFor(head.counts, member));
  }

  /** What previews, odds and options take. */
  knowledge(member: Member = gm): Knowledge {
    this.#showTo(member);
    return knowledgeOf(this.ruleset, this.state, member, seqFor(this.checkpoint.head.counts, member));
  }

  log(member: Member = gm): LogEntry[] {
    this.#showTo(member);
    return this.entries.flatMap((entry) => logEntryFor(entry, member) ?? []);
  }

  #showTo({ role }: Member): void {
    const disclosure = role === "gm" ? undefined : disclose(this.ruleset, this.checkpoint, 0);
    if (disclosure) this.#keep(disclosure);
  }

  #keep({ entry, state, head, shown }: Outcome): void {
    this.checkpoint = { state, head, shown };
    this.entries.push(entry);
  }
}
