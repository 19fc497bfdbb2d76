import { type Column, columnsOf, squashHeading } from "@affray/shared/forms/columns";
import { type Creature, creatureSchema, faultsOf, numbered, type Rules } from "@affray/shared/forms/creature";
import { isValues, type Values } from "@affray/shared/forms/fields";
import { limits } from "@affray/shared/limits";
import { concerning, isRefusal, type Refusal, refuse } from "@affray/shared/refusal";
import { nearestWord, plural } from "@affray/shared/wording";
import { distance } from "fastest-levenshtein";
import { isBlank, readCell } from "./cells.ts";
import { columnLetters, type Row, type Spreadsheet } from "./spreadsheet.ts";

/** A column as one file has it. */
interface Heading extends Column {
  index: number;
  text: string;
  /** The 2 of "weapon 2". */
  ordinal: number;
}

interface Layout {
  columns: Column[];
  headings: Heading[];
  separator: string;
}

export interface Roster<Member extends Creature = Creature> {
  creatures: Member[];
  notes: string[];
}

export const tooManyCombatants = refuse("too-large", `A room may have at most ${limits.combatants} combatants.`);
const mostNamedInNotes = 20;

export function readRows(rules: Rules, sheet: Spreadsheet): Roster | Refusal {
  const columns = columnsOf(rules.ruleset);
  const headings = findHeadings(columns, sheet.headings);
  if (isRefusal(headings)) return headings;
  const layout = { columns, headings, separator: sheet.separator };
  const width = sheet.headings.cells.length;
  const rows = sheet.rows.filter(({ cells }) => headings.some(({ index, text }) => cells[index] !== text));

  const nameAt = headings.find(({ path }) => path.join() === "name")?.index ?? 0;
  const totals = /^((grand|sub)?totals?|sum)$/.test(squashHeading(rows.at(-1)?.cells[nameAt] ?? "")) && rows.pop();

  const creatures: Creature[] = [];
  for (const row of rows) {
    const stray = row.cells.findIndex((cell, index) => cell && index >= width);
    if (stray >= 0) {
      const advice = `This cell has no heading. If a cell before it holds a "${sheet.separator}", put that cell in quotation marks.`;
      return refuse("invalid", `Row ${row.number}, column ${columnLetters(stray)}: ${advice}`);
    }
    const read = readRow(rules, layout, row);
    if (isRefusal(read)) return read;
    if (creatures.push(...read) > limits.combatants) return concerning(`Row ${row.number}`, tooManyCombatants);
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

function findHeadings(columns: Column[], { cells, number }: Row): Heading[] | Refusal {
  const byHeading = new Map(
    columns
      .toReversed()
      .flatMap((column) => column.headings.map((heading) => [squashHeading(heading), column] as const)),
  );
  const match = (text: string): (Column & { ordinal: number }) | undefined => {
    const squashed = squashHeading(text);
    const exact = byHeading.get(squashed);
    if (exact) return { ...exact, ordinal: 1 };
    const repeated = byHeading.get(squashed.replace(/\d+/, ""));
    return repeated?.path.includes("#") ? { ...repeated, ordinal: Number(/\d+/.exec(squashed)?.[0]) } : undefined;
  };
  const headings: Heading[] = [];
  for (const [index, text] of cells.entries()) {
    // A remark in brackets, as in "Range (squares)", is for people.
    const column = match(text) ?? match(text.replace(/\([^()]*\)$/, ""));
    if (!column) continue;
    const twin = headings.find(({ path, ordinal }) => path === column.path && ordinal === column.ordinal);
    const heading = { ...column, index, text };
    if (twin)
      return refuse(
        "invalid",
        `${placeOf(number, heading)}: Column ${columnLetters(twin.index)} has that heading too.`,
      );
    headings.push(heading);
  }
  return headings;
}

function placeOf(row: number, { index, text }: Heading): string {
  return `Row ${row}, column ${columnLetters(index)} ("${text.slice(0, limits.nameLength)}")`;
}

function skippedColumns({ columns, headings }: Layout, { cells: titles }: Row, rows: Row[]): string[] {
  const known = columns.flatMap((column) => column.headings.slice(0, 1));
  const used = new Set(rows.flatMap(({ cells }) => cells.flatMap((cell, index) => (cell ? [index] : []))));
  const skipped = [...used].filter((index) => !headings.some((each) => each.index === index)).sort((a, b) => a - b);
  const notes = skipped.slice(0, mostNamedInNotes).map((index) => {
    const title = titles[index]?.slice(0, limits.nameLength);
    if (!title) return `Skipped column ${columnLetters(index)}, which has no heading.`;
    const nearest = nearestWord(title.toLowerCase(), known);
    const guess = distance(title.toLowerCase(), nearest) <= 2 ? ` Did you mean "${nearest}"?` : "";
    return `Skipped column ${columnLetters(index)} ("${title}"), which this game does not have.${guess}`;
  });
  const more = skipped.length - notes.length;
  return more > 0 ? [...notes, `Skipped ${plural(more, "more column")}.`] : notes;
}

function readRow(rules: Rules, { columns, headings, separator }: Layout, { number, cells }: Row): Creature[] | Refusal {
  const filled = headings
    .filter(({ index }) => !isBlank(cells[index] ?? ""))
    .sort((a, b) => a.ordinal - b.ordinal || a.path.length - b.path.length);
  if (filled.length === 0) return [];
  /** A row may fill "weapon 2" and leave "weapon" empty; the list then closes up. */
  const ordinalsIn = (path: string[]): number[] => {
    const list = path.slice(0, path.indexOf("#") + 1).join();
    return [...new Set(filled.filter((each) => each.path.join().startsWith(list)).map(({ ordinal }) => ordinal))];
  };
  const pathOf = ({ path, ordinal }: Pick<Heading, "path" | "ordinal">): string[] =>
    path.map((step) => (step === "#" ? `${ordinalsIn(path).indexOf(ordinal)}` : step));

  const values: Values & Pick<Creature, "sheet" | "weapons" | "items"> = { sheet: {}, weapons: [], items: [] };
  let count = 1;
  for (const heading of filled) {
    const value = readCell(heading.field, cells[heading.index] ?? "", separator);
    if (isRefusal(value)) return concerning(placeOf(number, heading), value);
    if (heading.path.join() !== "count") put(values, pathOf(heading), value);
    else if (Number(value) > limits.combatants) return concerning(placeOf(number, heading), tooManyCombatants);
    else if (Number.isInteger(value) && Number(value) > 0) count = Number(value);
    else return refuse("invalid", `${placeOf(number, heading)}: Must be a whole number, 1 or more.`);
  }

  const [fault] = faultsOf(rules, values);
  if (fault) {
    const holds = (path: string[]): boolean => path.every((step, depth) => step === fault.path[depth]);
    const heading = [...filled.toReversed(), ...headings].find((each) => holds(pathOf(each)));
    if (heading) return refuse(fault.code, `${placeOf(number, heading)}: ${fault.message}`);
    const wanted = columns.find(({ path }) => path.join() === fault.path.join().replace(/,\d+/, ",#"));
    const place = wanted ? `column "${wanted.headings[0]}", which the file lacks` : fault.path.join(" ");
    return refuse(fault.code, `Row ${number}, ${place}: ${fault.message}`);
  }
  const creature = creatureSchema.parse(values);
  if (count === 1) return [creature];
  return Array.from({ length: count }, (_, index) => ({ ...creature, name: numbered(creature.name, index + 1) }));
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
