import { seededDice } from "../dice/seeded-dice.ts";
import { formatLedger } from "../ledger/sentences.ts";
import { LocalTable } from "../local-table.ts";
import { isRefusal } from "../refusal.ts";
import { tableOf } from "../state/state.ts";
import { gm, viewerOf } from "../visibility/audience.ts";
import { wallsOf } from "../visibility/views.ts";

export { gm, spectator } from "../visibility/audience.ts";

/** A local table with shorthand for tests. A command that is refused throws, unless it goes through `refusal`. */
export class Fight extends LocalTable {
  constructor(ruleset, settings = {}, seed = 1) {
    super(ruleset, seededDice(seed), settings);
  }

  play(command, sender = gm) {
    const answer = this.send(command, sender);
    if (isRefusal(answer)) throw new Error(`${command.type}: ${answer.error.code}: ${answer.error.message}`);
    return answer;
  }

  /** The refusal's code, or undefined if the command was carried out. */
  refusal(command, sender = gm) {
    return this.send(command, sender).error?.code;
  }

  add(id, at, sheet, more = {}) {
    return this.play({ type: "add", id, name: id, at, sheet, ...more });
  }

  start(...order) {
    return this.play({ type: "start", order });
  }

  endTurn(rolls) {
    return this.play({ type: "endTurn", rolls });
  }

  /** `aim` is a combatant's id or a square. */
  damage(aim, profile, rolls) {
    return this.play({ type: "damage", profile, ...aimed(aim), rolls });
  }

  attack(actor, aim, rolls, more = {}) {
    return this.play(attackOf(actor, aim, { rolls, ...more }));
  }

  combatant(id, member = gm) {
    return this.view(member).combatants[id];
  }

  /** Each pool's value: `{ hp: 7, chp: 2 }`. */
  pools(id, member = gm) {
    return Object.fromEntries(
      Object.entries(this.combatant(id, member).pools).map(([pool, { value }]) => [pool, value]),
    );
  }

  /** Each condition's stacks: `{ bleeding: 2 }`. */
  conditions(id, member = gm) {
    return Object.fromEntries(
      Object.entries(this.combatant(id, member).conditions).map(([name, { stacks }]) => [name, stacks]),
    );
  }

  /** The ledger of the member's last entry, as text. */
  ledger(member = gm) {
    return formatLedger(this.log(member).at(-1).ledger).join("\n");
  }

  /** What a client of this member would hold. */
  knowledge(member = gm) {
    const { ruleset } = this;
    const { state } = this.checkpoint;
    const walls = wallsOf({ ruleset, state, sees: viewerOf(member) }).map(({ id, ...wall }) => [id, wall]);
    return { ruleset, member, view: this.view(member), walls: new Map(walls), settings: tableOf(state).settings };
  }

  /** All that a member has been told, for checking that something is not in it. */
  everything(member) {
    return JSON.stringify([this.view(member), this.log(member)]);
  }
}

/** The fields of `add` for a combatant whose one weapon is "w". */
export function armed(profile, more = {}) {
  return { weapons: [{ id: "w", name: "Weapon", profile, ...more }] };
}

export function attackOf(actor, aim, more = {}) {
  return { type: "attack", actor, weapon: "w", ...aimed(aim), ...more };
}

function aimed(aim) {
  return Array.isArray(aim) ? { at: aim } : { target: aim };
}
