import { type Knowledge, type Ruleset, refuse, rulesets } from "@affray/shared/index";
import type { CombatantView, Refusal, TableConnection } from "../connection/index.ts";
import { Marks, pick } from "./naming.ts";

export type Figure = CombatantView & { id: string; mark: string };

/** Whoever is typing: the table as they see it, and the combatant that they are acting with. */
export class Player {
  readonly table: TableConnection;
  /** Absent for a game that the server added from outside. */
  readonly ruleset: Ruleset | undefined;
  chosen: string | undefined;
  wantsBell = true;
  readonly #marks = new Marks();

  constructor(table: TableConnection) {
    this.table = table;
    this.ruleset = rulesets.find(({ id }) => id === table.view.ruleset);
  }

  /** Those on the live scene. */
  get combatants(): Figure[] {
    const { combatants, scene } = this.table.view;
    return Object.entries(combatants)
      .filter(([, combatant]) => combatant.scene === scene)
      .map(([id, combatant]) => ({ ...combatant, id, mark: this.#marks.of(id, combatant.name) }));
  }

  get own(): Figure[] {
    const { member } = this.table;
    return this.combatants.filter(({ controller }) =>
      member.role === "player" ? controller === member.seat : member.role === "gm",
    );
  }

  get isOwnTurn(): boolean {
    return this.own.some(({ id }) => id === this.table.view.turn);
  }

  /** The one whose turn it is, if that is one's own; otherwise the one chosen, or the first. */
  get actor(): Figure | Refusal {
    const { own } = this;
    const actor =
      own.find(({ id }) => id === this.table.view.turn) ?? own.find(({ id }) => id === this.chosen) ?? own[0];
    if (actor) return actor;
    const isWatching = this.table.member.role === "spectator";
    return refuse(
      "forbidden",
      isWatching ? "Spectators can only watch." : "You have no character. Type claim to take one.",
    );
  }

  get knowledge(): Knowledge | undefined {
    const { ruleset, table } = this;
    return ruleset && { ruleset, member: table.member, view: table.view, walls: table.walls, settings: table.settings };
  }

  find(text: string): Figure | Refusal {
    return /^(me|self)$/i.test(text) ? this.actor : pick(text, this.combatants, "combatant");
  }
}
