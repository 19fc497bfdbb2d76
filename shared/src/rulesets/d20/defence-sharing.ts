import type { Defence } from "./defence.ts";
import type { Vocabulary } from "./lexicon.ts";

/** One entry of a line as it was written, before it has taken what its neighbours say for it. */
export interface Written {
  defence: Defence;
  position: number;
  /** What stands before it. A semicolon is a break that nothing reaches across. */
  joiner: "break" | "comma" | "and";
  /** What was written after its subject: the 5 of "fire 5", the qualifier of "slashing from magical attacks". */
  trailing: Set<"amount" | "only">;
}

interface Context {
  vocabulary: Vocabulary;
  needsNumber: boolean;
}

/** A stat block says a number or a qualifier once for a whole list. This gives it to each entry that it is meant for. */
export function shareOut(entries: readonly Written[], { vocabulary, needsNumber }: Context): void {
  const isWeaponDamage = ({ defence: { against } }: Written): boolean =>
    against === "physical" || (against !== "bleed" && vocabulary.groups.physical.includes(against));

  for (const clause of splitWhere(entries, (_, next) => next.joiner === "break")) {
    for (const list of splitWhere(clause, endsList)) {
      const numbered = list.filter(({ defence }) => defence.amount !== undefined);
      if (numbered.length > 1) continue;
      const sharesNumber =
        needsNumber || list.every((each) => each.defence.kind === "resistance" && isWeaponDamage(each));
      const isOne = list.some(({ joiner }) => joiner === "and") || (sharesNumber && numbered.length > 0);
      if (isOne) for (const { defence } of list) defence.amount = numbered[0]?.defence.amount;

      const areAlike = (a: Written, b: Written): boolean =>
        a.defence.amount === b.defence.amount && (isOne || (isWeaponDamage(a) && isWeaponDamage(b)));
      const leading = list.filter(({ defence, trailing }) => defence.only && !trailing.has("only"));
      const excepting = list.filter(({ defence, trailing }) => defence.except.length > 0 && !trailing.has("only"));
      for (const source of leading) spread(source, after(source, list), "only", areAlike);
      for (const source of excepting) spread(source, before(source, list), "except", areAlike);
    }
    // In "fire, poison, piercing and slashing from nonmagical attacks", only the weapons have to be magical.
    const isCovered = (source: Written, other: Written): boolean =>
      source.defence.amount === other.defence.amount &&
      (isWeaponDamage(other) || !isWeaponDamage(source) || (source.joiner === "and" && clause.length === 2));
    for (const source of clause.filter(({ trailing }) => trailing.has("only"))) {
      for (const { defence } of spread(source, before(source, clause), "only", isCovered)) {
        if (defence.except.length === 0) defence.except = source.defence.except;
      }
    }
  }
}

/** A number after its subject closes a list, and one before its subject opens a list. */
function endsList(last: Written, next: Written): boolean {
  return last.trailing.has("amount") || (next.defence.amount !== undefined && !next.trailing.has("amount"));
}

function splitWhere(entries: readonly Written[], isGap: (last: Written, next: Written) => boolean): Written[][] {
  const runs: Written[][] = [];
  for (const entry of entries) {
    const last = runs.at(-1)?.at(-1);
    if (!last || isGap(last, entry)) runs.push([]);
    runs.at(-1)?.push(entry);
  }
  return runs;
}

function after(entry: Written, list: readonly Written[]): Written[] {
  return list.slice(list.indexOf(entry) + 1);
}

/** The nearest comes first. */
function before(entry: Written, list: readonly Written[]): Written[] {
  return list.slice(0, list.indexOf(entry)).reverse();
}

/** Copies a qualifier along the neighbours until one has its own or is out of reach. Gives those that took it. */
function spread(
  source: Written,
  neighbours: readonly Written[],
  field: "only" | "except",
  reaches: (source: Written, other: Written) => boolean,
): Written[] {
  const stop = neighbours.findIndex((other) => other.defence[field]?.length || !reaches(source, other));
  const takers = stop < 0 ? [...neighbours] : neighbours.slice(0, stop);
  for (const { defence } of takers) Object.assign(defence, { [field]: source.defence[field] });
  return takers;
}
