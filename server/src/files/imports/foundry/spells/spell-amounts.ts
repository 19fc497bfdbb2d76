// A spell's damage and healing at the rank that it is cast at.
import { type DiceExpression, formatDice, parseDice } from "@affray/shared/dice/expression";
import { isRefusal } from "@affray/shared/refusal";
import type { DamagePart } from "../terms.ts";
import type { Spell } from "./spell-fields.ts";
import { timesHeightened } from "./spell-forms.ts";

export interface Amount extends DamagePart {
  /** As the description gives it, which is before heightening. */
  written: string;
  heals: boolean;
  harms: boolean;
  /** The caster's attribute is added. */
  applyMod: boolean;
  materials: string[];
}

/** `formula` and so many `times` of `more`, with like dice together. */
export function increased(formula: string, more: string, times = 1): string | undefined {
  const [first, added] = [parseDice(formula), parseDice(more || "0")];
  if (isRefusal(first) || isRefusal(added)) return undefined;
  const all: DiceExpression[] = [first, ...Array.from({ length: times }, () => added)];
  const counts = new Map<number, number>();
  for (const { count, sides } of all.flatMap(({ dice }) => dice)) counts.set(sides, (counts.get(sides) ?? 0) + count);
  const dice = [...counts].map(([sides, count]) => ({ count, sides }));
  return formatDice({ dice, bonus: all.reduce((sum, { bonus }) => sum + bonus, 0) });
}

/** Nothing if any formula cannot be read. */
export function amountsOf(form: Spell, saved: Spell, rank: number): Amount[] | undefined {
  const amounts: Amount[] = [];
  for (const [key, { formula, type = "untyped", category, kinds, applyMod, materials }] of Object.entries(
    form.damage,
  )) {
    const amount = increased(formula, form.heightening.damage[key] ?? "", timesHeightened(form, rank));
    if (amount === undefined) return undefined;
    amounts.push({
      amount,
      written: increased(saved.damage[key]?.formula ?? formula, "") ?? amount,
      type,
      category: type === "bleed" ? "persistent" : category,
      heals: kinds.includes("healing"),
      harms: kinds.includes("damage") || kinds.length === 0,
      applyMod,
      materials,
    });
  }
  return amounts;
}
