import { type DiceExpression, flat, readAmount } from "../../dice/expression.ts";
import { amountSchema } from "../../protocol/steps.ts";
import { isRefusal } from "../../refusal.ts";

/** A field of a sheet or a weapon that holds a number or dice. */
export const diceFieldSchema = amountSchema.superRefine((amount, context) => {
  const read = readAmount(amount);
  if (!isRefusal(read)) return;
  const { code, message } = read.error;
  context.addIssue({
    code: "custom",
    message: `is not valid. ${message.replace(/\.$/, "")}`,
    params: { limit: code === "too-large" },
  });
});

/** For a field that `diceFieldSchema` has passed. */
export function amountOf(field: number | string): DiceExpression {
  const read = readAmount(field);
  return isRefusal(read) ? flat(0) : read;
}
