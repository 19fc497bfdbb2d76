import type { Fall, Harm, Recap, Tally } from "./recap.ts";
import { formatSpending } from "./spending.ts";

/** "14 + 3 CHP" */
export function formatHarm({ amount, apart }: Harm): string {
  return [amount, ...Array.from(apart, ([label, each]) => `${each} ${label}`)].join(" + ");
}

export function formatFall({ round, name, status, by, cause }: Fall): string {
  const [verb, alone] = status === "dead" ? ["killed", "died"] : ["downed", "went down"];
  return `${round > 0 ? `Round ${round}: ` : ""}${by === undefined ? `${name} ${alone}` : `${by} ${verb} ${name}`} (${cause})`;
}

/** A recap's table, after the names. */
export const tallyColumns: readonly { heading: string; cell(tally: Tally): string }[] = [
  { heading: "Dealt", cell: ({ dealt }) => formatHarm(dealt) },
  { heading: "Taken", cell: ({ taken }) => formatHarm(taken) },
  { heading: "Healed", cell: ({ healed }) => String(healed) },
  { heading: "Criticals", cell: ({ criticals }) => String(criticals) },
  { heading: "Downed", cell: ({ downed }) => String(downed) },
];

/** Text that Markdown leaves as it is, on one line. The word joiner keeps a name from becoming a mention or an address. */
function plain(text: string): string {
  return text
    .replace(/[\s\p{Cc}\p{Bidi_Control}]+/gu, " ")
    .trim()
    .replace(/[\\`*_[\]<>|~&#$^{}]|[.:](?=\S)|^[-+]|(?<=^\d+)[.)]/g, "\\$&")
    .replaceAll("@", "@\u2060");
}

export function formatRecap(title: string, { tallies, falls, spending }: Recap): string {
  const row = (cells: string[]): string => `| ${cells.join(" | ")} |`;
  const table = [
    row(["Combatant", ...tallyColumns.map(({ heading }) => heading)]),
    row(["---", ...tallyColumns.map(() => "---:")]),
    ...tallies.map((tally) => row([tally.name, ...tallyColumns.map(({ cell }) => cell(tally))].map(plain))),
  ];
  const list = (heading: string, lines: string[]): string[] =>
    lines.length > 0 ? [`## ${heading}`, lines.map((line) => `- ${plain(line)}`).join("\n")] : [];
  const sections = [
    `# ${plain(title)}`,
    tallies.length > 0 ? table.join("\n") : "Nobody was hurt.",
    ...list("Who fell", falls.map(formatFall)),
    ...list("What it took", spending.map(formatSpending)),
  ];
  return `${sections.join("\n\n")}\n`;
}
