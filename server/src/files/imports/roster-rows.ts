import { tooManyCombatants } from "@affray/shared/commands/combatants";
import { withKept } from "@affray/shared/forms/abilities";
import { columnsOf, squashHeading } from "@affray/shared/forms/columns";
import { type Creature, creatureSchema, type Draft, faultsOf, type Rules } from "@affray/shared/forms/creature";
import { isValues, listOf, type Values } from "@affray/shared/forms/fields";
import { numbered } from "@affray/shared/forms/names";
import { limits } from "@affray/shared/limits";
import { concerning, isRefusal, type Refusal, refuse } from "@affray/shared/refusal";
import { isBlank, readCell } from "./cells.ts";
import { abilityFinder } from "./roster-abilities.ts";
import { findHeadings, type Heading, type Layout, placeOf, skippedColumns } from "./roster-headings.ts";
import { textBytesOf, tooMuchText } from "./roster-limits.ts";
import { columnLetters, type Row, type Spreadsheet } from "./spreadsheet.ts";

export interface Roster<Member extends Creature = Creature> {
  creatures: Member[];
  notes: string[];
}

interface Reading extends Layout {
  findAbilities: ReturnType<typeof abilityFinder>;
}

/** `abilities` are those of the table's library. */
export function readRows(rules: Rules, sheet: Spreadsheet, abilities: readonly Values[] = []): Roster | Refusal {
  const columns = columnsOf(rules.ruleset);
  const headings = findHeadings(columns, sheet.headings);
  if (isRefusal(headings)) return headings;
  const layout = { columns, headings, separator: sheet.separator, findAbilities: abilityFinder(abilities) };
  const width = sheet.headings.cells.length;
  const rows = sheet.rows.filter(({ cells }) => headings.some(({ index, text }) => cells[index] !== text));

  const nameAt = headings.find(({ path }) => path.join() === "name")?.index ?? 0;
  const totals = /^((grand|sub)?totals?|sum)$/.test(squashHeading(rows.at(-1)?.cells[nameAt] ?? "")) && rows.pop();

  const creatures: Creature[] = [];
  let textBytes = 0;
  for (const row of rows) {
    const stray = row.cells.findIndex((cell, index) => cell && index >= width);
    if (stray >= 0) {
      const advice = `This cell has no heading. If a cell before it holds a "${sheet.separator}", put that cell in quotation marks.`;
      return refuse("invalid", `Row ${row.number}, column ${columnLetters(stray)}: ${advice}`);
    }
    const read = readRow(rules, layout, row);
    if (isRefusal(read)) return read;
    if (creatures.push(...read) > limits.combatants) return concerning(`Row ${row.number}`, tooManyCombatants);
    textBytes += textBytesOf(read);
    if (textBytes > limits.rosterTextBytes) return concerning(`Row ${row.number}`, tooMuchText);
  }
  const notes = [
    ...sheet.notes,
    ...skippedColumns(layout, sheet.headings, rows),
    ...(totals ? [`Skipped the totals in row ${totals.number}.`] : []),
  ];
  return withSidesJoined({ creatures, notes });
}

/** "Red", "red" and "RED." are one side, or allies would count as enemies. */
function withSidesJoined({ creatures, notes }: Roster): Roster {
  const plain = (side: string): string =>
    side.normalize("NFKC").toLowerCase().replace(/\.$/, "").trim().slice(0, limits.nameLength);
  const sides = [...new Set(creatures.flatMap(({ side }) => side ?? []))];
  const respelled = sides.filter(
    (side) => side !== plain(side) && sides.some((other) => other !== side && plain(other) === plain(side)),
  );
  return {
    creatures: creatures.map((each) =>
      each.side && respelled.includes(each.side) ? { ...each, side: plain(each.side) } : each,
    ),
    notes: [...notes, ...respelled.map((side) => `Took the side "${side}" to be "${plain(side)}".`)],
  };
}

function readRow(rules: Rules, reading: Reading, { number, cells }: Row): Creature[] | Refusal {
  const { columns, headings, separator, findAbilities } = reading;
  const filled = headings
    .filter(({ index }) => !isBlank(cells[index] ?? ""))
    .sort((a, b) => a.ordinal - b.ordinal || a.path.length - b.path.length);
  if (filled.length === 0) return [];
  const pathOf = pathsIn(filled);

  const given: Draft = { sheet: {}, weapons: [], items: [], abilities: [], resources: [] };
  let abilities: Values[] = [];
  let count = 1;
  for (const heading of filled) {
    const value = readCell(heading.field, cells[heading.index] ?? "", separator);
    if (isRefusal(value)) return concerning(placeOf(number, heading), value);
    if (heading.path.join() === "abilities") {
      const found = findAbilities(listOf(value).map(String));
      if (isRefusal(found)) return concerning(placeOf(number, heading), found);
      abilities = found;
    } else if (heading.path.join() !== "count") put(given, pathOf(heading), value);
    else if (Number(value) > limits.combatants) return concerning(placeOf(number, heading), tooManyCombatants);
    else if (Number.isInteger(value) && Number(value) > 0) count = Number(value);
    else return refuse("invalid", `${placeOf(number, heading)}: Must be a whole number, 1 or more.`);
  }

  const values = abilities.reduce<Draft>((draft, ability) => withKept(draft, "abilities", ability), given);
  const [fault] = faultsOf(rules, values);
  if (fault) {
    const holds = (path: string[]): boolean => path.every((step, depth) => step === fault.path[depth]);
    const heading = [...filled.toReversed(), ...headings].find((each) => holds(pathOf(each)));
    const ability = fault.path[0] === "abilities" ? abilities[Number(fault.path[1])] : undefined;
    const within = ability ? `, ${ability.name}` : "";
    if (heading) return refuse(fault.code, `${placeOf(number, heading)}${within}: ${fault.message}`);
    const wanted = columns.find(({ path }) => path.join() === fault.path.join().replace(/,\d+/, ",#"));
    const place = wanted ? `, column "${wanted.headings[0]}", which the file lacks` : "";
    return refuse(fault.code, `Row ${number}${place}: ${fault.message}`);
  }
  const creature = creatureSchema.parse(values);
  if (count === 1) return [creature];
  return Array.from({ length: count }, (_, index) => ({ ...creature, name: numbered(creature.name, index + 1) }));
}

/** Where each heading's value goes. A row may fill "weapon 2" and leave "weapon" empty; the list then closes up. */
function pathsIn(filled: readonly Heading[]): (heading: Heading) => string[] {
  const listOf = ({ path }: Heading): string => path.slice(0, path.indexOf("#")).join();
  const ordinals = new Map<string, Set<number>>();
  for (const heading of filled.filter(({ path }) => path.includes("#"))) {
    ordinals.set(listOf(heading), (ordinals.get(listOf(heading)) ?? new Set<number>()).add(heading.ordinal));
  }
  const indexOf = (heading: Heading): number => [...(ordinals.get(listOf(heading)) ?? [])].indexOf(heading.ordinal);
  return (heading) => heading.path.map((step) => (step === "#" ? `${indexOf(heading)}` : step));
}

function put(holder: object, [step, ...rest]: string[], value: unknown): void {
  if (step === undefined || value === undefined) return;
  if (rest.length === 0) return void Reflect.set(holder, step, value);
  const existing: unknown = Reflect.get(holder, step);
  const fresh = /^\d/.test(rest[0] ?? "") ? [] : {};
  const inner = isValues(existing) || Array.isArray(existing) ? existing : fresh;
  Reflect.set(holder, step, inner);
  put(inner, rest, value);
}
