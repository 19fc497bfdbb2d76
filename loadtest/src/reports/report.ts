import { median } from "./statistics.ts";

/** A figure that is met when it is no higher than `most`. */
export interface Target {
  name: string;
  value: number;
  most: number;
}

/** What a scenario found. */
export interface Report {
  title: string;
  /** The first row holds the headings. */
  rows: string[][];
  notes: string[];
  targets: Target[];
  /** What `--json` prints. */
  figures: object;
}

const threeDigits = new Intl.NumberFormat("en", {
  maximumSignificantDigits: 3,
  maximumFractionDigits: 0,
  roundingPriority: "morePrecision",
});

export function formatFigure(value: number): string {
  return Number.isNaN(value) ? "-" : threeDigits.format(value);
}

/** The median, then the lowest and the highest. */
export function formatSpread(values: readonly number[]): string {
  const range = ` (${formatFigure(Math.min(...values))}-${formatFigure(Math.max(...values))})`;
  return formatFigure(median(values)) + (values.length > 1 ? range : "");
}

/** Markdown, lined up so that it reads in a terminal too. */
export function formatTable(rows: readonly string[][]): string {
  const [headings = [], ...body] = rows;
  const widths = headings.map((_, column) => Math.max(...rows.map((row) => row[column]?.length ?? 0)));
  return [headings, widths.map((width) => "-".repeat(width)), ...body]
    .map((row) => `| ${widths.map((width, column) => (row[column] ?? "").padEnd(width)).join(" | ")} |`)
    .join("\n");
}

export function formatReport({ title, rows, notes, targets }: Report): string {
  const verdicts = targets.map(({ name, value, most }) => [
    name,
    formatFigure(value),
    formatFigure(most),
    value <= most ? "met" : "missed",
  ]);
  const table = verdicts.length > 0 ? [formatTable([["target", "measured", "at most", "verdict"], ...verdicts])] : [];
  return [title, formatTable(rows), ...table, notes.join("\n")].join("\n\n");
}
