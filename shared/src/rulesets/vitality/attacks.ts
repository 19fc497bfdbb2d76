import { type DiceExpression, diceOf, flat } from "../../dice/expression.ts";
import type { Passage } from "../../engine/passage.ts";
import type { Attack, AttackResult } from "../../engine/ruleset.ts";
import { amountOf } from "../d20/amount.ts";
import { marginOf, modifiersOf, resultOf, settleAttack } from "../d20/attack-roll.ts";
import type { Defence } from "../d20/defence.ts";
import { immunityOf } from "../d20/defence-lists.ts";
import type { D20Rules, Roll } from "../d20/game.ts";
import type { Part } from "../d20/profile.ts";
import { traitAmong } from "../d20/sheet.ts";
import { baneIn } from "./banes.ts";
import { lexicon } from "./damage-types.ts";
import type { SecretWars } from "./game.ts";
import { land } from "./pools.ts";

export const rules: D20Rules<SecretWars> = {
  lexicon,
  borrowsRules: false,
  traitDefences,
  bypassOf(sheet, profile) {
    const bane = baneIn(profile, sheet);
    return bane === undefined ? undefined : { of: "resistances", why: `${bane} is its bane` };
  },
  critical,
  land,
};

function traitDefences(sheet: SecretWars["sheet"], settings: SecretWars["settings"]): Defence[] {
  const immunities = [...immunityOf(sheet, "psychic", "mindless"), ...immunityOf(sheet, "precision", "amorphous")];
  const trait = traitAmong(sheet, "incorporeal", "ghost");
  if (!trait) return immunities;
  const amount = settings.incorporealResistance;
  return [
    ...immunities,
    { kind: "resistance", against: "physical", only: "non-magical", amount, except: [], trait, house: true },
  ];
}

/** A critical's dice are precision damage, and are rolled last. */
function critical(
  parts: readonly Part[],
  { critDice }: SecretWars["weapon"],
  settings: SecretWars["settings"],
): Roll[] {
  const type = parts.find(({ kind }) => kind === "plain")?.type;
  const [first] = parts.flatMap(({ amount }) => amount.dice);
  const usual: DiceExpression = first ? diceOf(settings.criticalDice, first.sides) : flat(0);
  const amount = critDice === undefined ? usual : amountOf(critDice);
  if (type === undefined || (amount.dice.length === 0 && amount.bonus === 0)) return [...parts];
  return [...parts, { amount, type, kind: "precision", remark: "critical", house: critDice === undefined }];
}

/** What a natural 1 and a natural 20 count as. */
const naturals = new Map([
  [1, -10],
  [20, 30],
]);

export function rollAttack(passage: Passage<SecretWars>, attack: Attack<SecretWars>): AttackResult {
  const { settings } = passage.play;
  const die = passage.die("attack", 20);
  const natural = { label: `natural ${die.face}`, amount: (naturals.get(die.face) ?? die.face) - die.face };
  const roll = { die, modifiers: [natural, ...modifiersOf(attack, settings)] };
  const result = resultOf(marginOf(passage, roll), settings.criticalMargin);
  return settleAttack(rules, passage, attack, { roll, result, house: result === "critical" });
}
