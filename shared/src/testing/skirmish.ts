import { crimsonBlues } from "../rulesets/crimson-blues/index.ts";
import { armed, Fight } from "./fight.ts";

/** A Crimson Blues table with two players. Its flat direct damage lets a test of the core do without dice. */
export class Skirmish extends Fight {
  constructor(settings = {}) {
    super(crimsonBlues, settings);
    this.ann = this.seat("Ann");
    this.bob = this.seat("Bob");
  }

  /** 50 HP and 10 CHP. It never misses, and by default its weapon "w" deals 5 at up to 10 squares. */
  soldier(id, at, { sheet, ...more } = {}) {
    return this.add(id, at, { hp: 50, chp: 10, hitOn: 1, ...sheet }, { ...armed("5 DR-DMG", { range: 10 }), ...more });
  }

  /** Soldiers down the left edge of the board, two squares apart. */
  squad(...ids) {
    for (const [index, id] of ids.entries()) this.soldier(id, [0, 2 * index]);
    return this;
  }

  /** Ann's "a" at (0, 0), and Bob's "b" at (4, 0). */
  duel() {
    this.soldier("a", [0, 0], { controller: this.ann.seat });
    this.soldier("b", [4, 0], { controller: this.bob.seat });
    return this;
  }

  hp(id) {
    return this.pools(id).hp;
  }

  walk(actor, ...path) {
    return this.play({ type: "move", actor, path });
  }

  wall(from, to, more = {}) {
    return this.play({ type: "wall", from, to, ...more });
  }

  /** Ends some turns, and gives the round and the combatant of each turn that follows: "1 b". */
  turns(count) {
    return Array.from({ length: count }, () => {
      this.endTurn();
      const { round, turn } = this.view();
      return `${round} ${turn}`;
    });
  }

  areas(member) {
    return Object.values(this.view(member).areas);
  }
}
