import type { Passage } from "../../engine/passage.ts";
import type { Allowance, Attack, AttackResult } from "../../engine/ruleset.ts";
import type { Combatant } from "../../state/records.ts";
import { signed } from "../../wording.ts";
import { rulesOn } from "./conditions.ts";
import type { CrimsonBlues } from "./game.ts";
import type { Settings } from "./settings.ts";
import { movAfterEngineHits } from "./vehicles.ts";

/** House ruling: a turn has one attack and MOV squares of movement. */
export function allowanceOf(combatant: Combatant<CrimsonBlues>, settings: Settings): Allowance {
  const share = { normal: 1, halved: 1 / 2, none: 0 };
  const speed = rulesOn(combatant, settings).reduce(
    (mov, rule) => Math.floor(mov * share[rule.mov ?? "normal"]),
    movAfterEngineHits(combatant),
  );
  return { actions: settings.attacksPerTurn, speed, movingTakesActions: false };
}

/** House ruling: an attack hits when the attack die is at least the attacker's `hitOn`. */
export function rollAttack(passage: Passage<CrimsonBlues>, { attacker, modifier }: Attack<CrimsonBlues>): AttackResult {
  const { settings } = passage.play;
  const penalties = rulesOn(attacker, settings).filter(({ toHit }) => toHit);
  const needs = penalties.reduce((sum, { toHit = 0 }) => sum + toHit, attacker.sheet.hitOn ?? settings.hitOn);
  const die = passage.die("attack", settings.attackDie);
  const result = die.face + modifier >= needs ? "hit" : "miss";
  passage.test({
    label: "Attack",
    dice: [die],
    modifiers: [{ label: "situation", amount: modifier }],
    roller: attacker,
    numbersOf: attacker,
    needs,
    why: penalties.map(({ toHit = 0, label }) => `${signed(toHit)} ${label}`).join(", "),
    outcome: result,
    house: true,
  });
  return result;
}
