import type { Ruleset } from "../engine/ruleset.ts";
import { columnsOf } from "./columns.ts";
import { isValues } from "./fields.ts";

/** A CSV file with all of a game's columns and one ordinary creature. The byte order mark is for Excel. */
export function rosterTemplate(ruleset: Ruleset): string {
  const { sheet, weapon } = ruleset.typical;
  const example = { name: "Guard", side: "Foes", count: 2, sheet, weapons: { "#": weapon } };
  const columns = columnsOf(ruleset).filter(({ field }) => field.kind !== "group" && !field.deprecated);
  const cells = columns.map(({ headings, path }) => [
    headings[0],
    path.reduce((value: unknown, step) => (isValues(value) ? value[step] : undefined), example),
  ]);
  const second = columns.filter(({ path }) => path[0] === "weapons").map(({ headings }) => [`${headings[0]} 2`]);
  const end = columns.findLastIndex(({ path }) => path[0] === "weapons") + 1;
  const all = cells.toSpliced(end, 0, ...second);
  return `\uFEFF${[0, 1].map((row) => `${all.map((column) => cellOf(column[row])).join(",")}\r\n`).join("")}`;
}

/** An apostrophe keeps a spreadsheet from taking text for a formula, and the importer takes it off again. */
function cellOf(value: unknown): string {
  const text = typeof value === "string" ? value.replace(/^[=+\-@]/, "'$&") : String(value ?? "");
  return /[",;\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}
