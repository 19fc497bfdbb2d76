import { outcomesOf } from "../ledger/outcomes.ts";
import { isLyingDown } from "../mechanics/ability-wording.ts";
import type { LogEntry } from "../protocol/log.ts";
import { recordOf } from "../protocol/view.ts";
import type { Timeline } from "./timeline.ts";

/** What a fight cost one combatant besides its health, as far as the viewer knows its sheet. */
export interface Spending {
  name: string;
  /** By the name of the resource. */
  spent: Map<string, number>;
  /** The conditions that it got free of, once for each time. */
  escaped: string[];
}

/** The GM's corrections change a resource without its being spent. */
const corrections = ["set", "edit", "batch"];

export function spendingIn(timeline: Timeline, entries: readonly LogEntry[]): Spending[] {
  const all = new Map<string, Spending>();
  function spendingOf(id: string, name: string): Spending {
    const spending = all.get(id) ?? { name, spent: new Map<string, number>(), escaped: [] };
    all.set(id, spending);
    return spending;
  }
  for (const { seq, type, changes, ledger } of entries) {
    if (type === "escape") {
      for (const { id, name, ended } of outcomesOf(ledger.filter(({ title }) => title === "Escape")).values())
        if (ended.size > 0) spendingOf(id, name).escaped.push(...ended);
    }
    for (const change of corrections.includes(type) ? [] : changes) {
      if (!("fields" in change) || !change.fields.resources) continue;
      const before = recordOf(timeline.at(seq - 1).view.combatants, change.id);
      for (const [id, { name, value }] of Object.entries(change.fields.resources)) {
        const amount = (recordOf(before?.resources ?? {}, id)?.value ?? 0) - value;
        if (!before || amount <= 0) continue;
        const { spent } = spendingOf(change.id, before.name);
        spent.set(name, (spent.get(name) ?? 0) + amount);
      }
    }
  }
  return [...all.values()];
}

/** "Vera spent 2 from Spell slots, and got free of Grabbed" */
export function formatSpending({ name, spent, escaped }: Spending): string {
  const list = (items: string[]): string => new Intl.ListFormat("en-GB").format(items);
  const holds = [...new Set(escaped)].filter((label) => !isLyingDown(label));
  const deeds = [
    spent.size > 0 && `spent ${list(Array.from(spent, ([resource, amount]) => `${amount} from ${resource}`))}`,
    holds.length > 0 && `got free of ${list(holds)}`,
    escaped.some(isLyingDown) && "stood up",
  ];
  return `${name} ${deeds.filter(Boolean).join(", and ")}`;
}
