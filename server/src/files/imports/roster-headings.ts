import { type Column, squashHeading } from "@affray/shared/forms/columns";
import { limits } from "@affray/shared/limits";
import { type Refusal, refuse } from "@affray/shared/refusal";
import { likelyWord, plural } from "@affray/shared/wording";
import { columnLetters, type Row } from "./spreadsheet.ts";

/** A column as one file has it. */
export interface Heading extends Column {
  index: number;
  text: string;
  /** The 2 of "weapon 2". */
  ordinal: number;
}

export interface Layout {
  columns: Column[];
  headings: Heading[];
  separator: string;
}

const mostNamedInNotes = 20;

export function findHeadings(columns: Column[], { cells, number }: Row): Heading[] | Refusal {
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

export function placeOf(row: number, { index, text }: Heading): string {
  return `Row ${row}, column ${columnLetters(index)} ("${text.slice(0, limits.nameLength)}")`;
}

export function skippedColumns({ columns, headings }: Layout, { cells: titles }: Row, rows: Row[]): string[] {
  const known = columns.flatMap((column) => column.headings.slice(0, 1));
  const used = new Set(rows.flatMap(({ cells }) => cells.flatMap((cell, index) => (cell ? [index] : []))));
  const skipped = [...used].filter((index) => !headings.some((each) => each.index === index)).sort((a, b) => a - b);
  const notes = skipped.slice(0, mostNamedInNotes).map((index) => {
    const title = titles[index]?.slice(0, limits.nameLength);
    if (!title) return `Skipped column ${columnLetters(index)}, which has no heading.`;
    const likely = likelyWord(title, known);
    const guess = likely === undefined ? "" : ` Did you mean "${likely}"?`;
    return `Skipped column ${columnLetters(index)} ("${title}"), which this game does not have.${guess}`;
  });
  const more = skipped.length - notes.length;
  return more > 0 ? [...notes, `Skipped ${plural(more, "more column")}.`] : notes;
}
