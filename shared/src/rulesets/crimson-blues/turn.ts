import type { Passage } from "../../engine/passage.ts";
import type { Allowance, Attack, AttackResult } from "../../engine/ruleset.ts";
import type { Combatant } from "../../state/records.ts";
import type { CrimsonBlues } from "./game.ts";
import type { Settings } from "./settings.ts";
import { movAfterEngineHits } from "./vehicles.ts";

/** House ruling: a turn has one attack and MOV squares of movement. Whatever else costs anything replaces the attack. */
export function allowanceOf(combatant: Combatant<CrimsonBlues>, { attacksPerTurn }: Settings): Allowance {
  return { actions: attacksPerTurn, speed: movAfterEngineHits(combatant), movingTakesActions: false, highestCost: 1 };
}

/** House ruling: an attack hits when the attack die is at least the attacker's `hitOn`. */
export function rollAttack(passage: Passage<CrimsonBlues>, attack: Attack<CrimsonBlues>): AttackResult {
  const { attacker, situation, terms, modifier } = attack;
  const { settings } = passage.play;
  const needs = attacker.sheet.hitOn ?? settings.hitOn;
  const die = passage.die("attack", settings.attackDie);
  const result = die.face + modifier >= needs ? "hit" : "miss";
  passage.test({
    label: "Attack",
    dice: [die],
    modifiers: [{ label: "situation", amount: situation }],
    roller: attacker,
    numbersOf: attacker,
    needs,
    eases: terms,
    outcome: result,
    house: true,
  });
  return result;
}
