import { diceOf } from "../../dice/expression.ts";
import { amountOf } from "./amount.ts";
import type { D20Game, D20Rules, Roll } from "./game.ts";
import type { Part } from "./profile.ts";

/** The game's own critical, and after it the dice of a deadly or a fatal weapon, which go with its first part. */
export function criticalRolls<G extends D20Game>(
  rules: D20Rules<G>,
  parts: readonly Part[],
  weapon: G["weapon"],
  settings: G["settings"],
): Roll[] {
  const { deadly, fatal } = weapon;
  const first = parts.find(({ kind }) => kind === "plain");
  const enlarged = (part: Part): Part =>
    fatal && part === first
      ? { ...part, amount: { ...part.amount, dice: part.amount.dice.map((dice) => ({ ...dice, sides: fatal })) } }
      : part;
  const rolls = [...rules.critical(parts.map(enlarged), weapon, settings)];
  if (first && fatal) rolls.push({ ...first, amount: diceOf(1, fatal), remark: "fatal", house: true });
  if (first && deadly) rolls.push({ ...first, amount: amountOf(deadly), remark: "deadly", house: true });
  return rolls;
}
