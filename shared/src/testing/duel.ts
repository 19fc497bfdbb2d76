import { vitality } from "../rulesets/vitality/index.ts";
import { armed, Fight } from "./fight.ts";

/** Gives a test's combatant a single ability, with the id "x". */
export function able(ability) {
  return { abilities: [{ id: "x", name: "Knack", ...ability }] };
}

/** A weapon that deals 4 and, with no modifier, hits on a 10. */
export function sword(more) {
  return armed("4 slashing", { bonus: 5, ...more });
}

/** A d20 table where everyone has 40 in the first pool, AC 15 and no bonus to a save. Ann has a seat. */
export class Duel extends Fight {
  constructor(settings = {}, ruleset = vitality) {
    super(ruleset, { playerRolls: true, ...settings });
    this.ann = this.seat("Ann");
    this.pool = ruleset.pools[0].id;
  }

  hero(id, at, { sheet, ...more } = {}) {
    const { typical } = this.ruleset;
    return this.add(id, at, { ...typical.sheet, [this.pool]: 40, ac: 15, ...sheet }, { side: "blue", ...more });
  }

  foe(id, at, more) {
    return this.hero(id, at, { side: "red", ...more });
  }

  /** `aim` is a combatant's id, a square, or nothing. */
  use(actor, aim, rolls, more = {}) {
    return this.play(useOf(actor, aim, { rolls, ...more }));
  }

  give(target, name, more = {}) {
    return this.play({ type: "condition", target, name, ...more });
  }

  lost(id) {
    return 40 - this.pools(id)[this.pool];
  }

  /** Each condition's value: `{ frightened: 2 }`. */
  values(id, member) {
    const { conditions } = this.combatant(id, member);
    return Object.fromEntries(Object.entries(conditions).map(([name, { value }]) => [name, value]));
  }

  /** The lowest face with which the attack hits. It leaves the table as it was. */
  needs(attacker, target, sender) {
    const { checkpoint, entries } = this;
    const count = entries.length;
    for (let face = 2; ; face++) {
      const command = { type: "attack", actor: attacker, weapon: "w", target, rolls: { attack: [face] } };
      const { text } = this.play(command, sender);
      this.checkpoint = checkpoint;
      entries.length = count;
      if (text.includes(" hits ")) return face;
    }
  }
}

export function useOf(actor, aim, more = {}) {
  const aimed = aim === undefined ? {} : Array.isArray(aim) ? { at: aim } : { target: aim };
  return { type: "use", actor, ability: "x", ...aimed, ...more };
}
