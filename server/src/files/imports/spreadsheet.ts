import { tooManyCombatants } from "@affray/shared/commands/combatants";
import { squashHeading } from "@affray/shared/forms/columns";
import { limits } from "@affray/shared/limits";
import { type Refusal, refuse } from "@affray/shared/refusal";
import { CsvError, parse } from "csv-parse/sync";
import { checkValueCount } from "./text.ts";

export interface Row {
  /** As the spreadsheet numbers it. */
  number: number;
  cells: string[];
}

export interface Spreadsheet {
  separator: string;
  headings: Row;
  /** The rows below the headings that are not empty. */
  rows: Row[];
  notes: string[];
}

const separators = [",", ";", "\t", "|"];
const rowsAboveHeadings = 50;
const mostColumns = 1_000;
const longestCell = 30_000;

export function readSpreadsheet(whole: string): Spreadsheet | Refusal {
  if (whole.startsWith("PK\x03\x04") || whole.includes("\0")) {
    return refuse("invalid", "That file is not text. In your spreadsheet, choose Save As and then CSV.");
  }
  const tooMany = checkValueCount(whole, /[,;|\t\n]|\r(?!\n)/g);
  if (tooMany) return tooMany;
  const [hint = "", hinted] = /^"?sep=([^"\r\n])"?[,;\t ]*(?:\r\n?|\n)/i.exec(whole) ?? [];
  const text = whole.slice(hint.length);

  // A title can hold any separator, so the one that counts is the one that makes the most of a row with "name" in it.
  const [found] = (hinted ? [hinted] : separators)
    .flatMap((separator) =>
      parseRows(text, separator, rowsAboveHeadings)
        .rows.filter(({ cells }) => cells.some((cell) => squashHeading(cell) === "name"))
        .map((headings) => ({ separator, headings, width: headings.cells.filter(isWord).length })),
    )
    .sort((a, b) => b.width - a.width);
  if (!found) return refuse("invalid", 'A roster needs a row of headings, one of them "name". That file has none.');

  const { separator, headings } = found;
  const { rows: all, fault } = parseRows(text, separator);
  if (fault) return fault;
  const filled = all.filter(({ cells }) => cells.some(Boolean));
  const rows = filled.filter(({ number }) => number > headings.number);
  if (rows.length > 2 * limits.combatants) return tooManyCombatants;
  const oversize = [headings, ...rows].find(
    ({ cells }) => cells.findLastIndex(Boolean) >= mostColumns || cells.some(({ length }) => length > longestCell),
  );
  if (oversize) {
    const most = `${mostColumns.toLocaleString("en")} columns of ${longestCell.toLocaleString("en")} characters`;
    return refuse("too-large", `Row ${oversize.number}: A roster may have at most ${most}.`);
  }
  const hasTitle = filled.some(({ number }) => number < headings.number);
  return {
    separator,
    headings,
    rows,
    notes: hasTitle ? [`Skipped what is above the headings in row ${headings.number}.`] : [],
  };
}

function isWord(cell: string): boolean {
  return /^\p{L}/u.test(cell);
}

function parseRows(text: string, delimiter: string, to = -1): { rows: Row[]; fault?: Refusal } {
  const rows: Row[] = [];
  try {
    parse(text, {
      delimiter,
      to,
      record_delimiter: ["\r\n", "\n", "\r"],
      relax_column_count: true,
      relax_quotes: true,
      ltrim: true,
      on_record(cells) {
        rows.push({ number: rows.length + 1, cells: cells.map(tidied) });
        return null;
      },
    });
    return { rows };
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    const place = `Row ${rows.length + 1}, column ${columnLetters(Number(error.index))}`;
    return { rows, fault: refuse("invalid", `${place}: A quotation mark is opened and not closed properly.`) };
  }
}

/** Takes off what spreadsheets add to keep a cell as text: `'+5` and `="5"`. */
function tidied(cell: string): string {
  return cell
    .normalize("NFC")
    .replace(/[\u200B\u2060\uFEFF]/g, "")
    .replace(/[^\S\r\n]+/g, " ")
    .trim()
    .replace(/^'(?=[=+\-@\d])/, "")
    .replace(/^="(.*)"$/, "$1");
}

/** A, B... Z, AA */
export function columnLetters(index: number): string {
  return (index >= 26 ? columnLetters(Math.floor(index / 26) - 1) : "") + String.fromCharCode(65 + (index % 26));
}
