import { z } from "zod";
import { formatFigure } from "./report.ts";

const figure = z.number().positive();
const figuresSchema = z.object({ cpuMicros: figure, p50Ms: figure, p99Ms: figure, bytesOut: figure });

/** What `npm run bench -- --json` prints. */
export const resultsSchema = z.object({ affray: figuresSchema, emptyRoom: figuresSchema, boardgameIo: figuresSchema });
export type Results = z.infer<typeof resultsSchema>;

const servers = [
  { key: "affray", label: "Affray", colour: "#b3402a" },
  { key: "emptyRoom", label: "Empty room", colour: "#8a8f98" },
  { key: "boardgameIo", label: "boardgame.io", colour: "#8a8f98" },
] as const;

const panels = [
  { key: "cpuMicros", title: "CPU per intent, µs" },
  { key: "bytesOut", title: "Bytes out per intent" },
  { key: "p50Ms", title: "Median latency, ms" },
  { key: "p99Ms", title: "p99 latency, ms" },
] as const;

const panelWidth = 380;
const panelHeight = 130;
const barStart = 110;
const longestBar = 200;

/** One panel for each figure, with bars that start at zero. It has its own background, for dark pages. */
export function drawChart(results: Results): string {
  const [width, height] = [2 * panelWidth, 2 * panelHeight + 10];
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${height}" width="${width}" role="img" font-family="sans-serif" font-size="13" fill="#222">`,
    "<title>Affray, an empty Colyseus room and boardgame.io under the same load. Shorter is better.</title>",
    `<rect width="${width}" height="${height}" fill="#fff"/>`,
    ...panels.flatMap(({ key, title }, index) => [
      `<g transform="translate(${(index % 2) * panelWidth} ${Math.floor(index / 2) * panelHeight})">`,
      `<text x="16" y="28" font-weight="bold">${title}</text>`,
      ...drawBars(results, key),
      "</g>",
    ]),
    "</svg>\n",
  ].join("\n");
}

function drawBars(results: Results, measure: keyof Results["affray"]): string[] {
  const highest = Math.max(...servers.map(({ key }) => results[key][measure]));
  return servers.flatMap(({ key, label, colour }, row) => {
    const value = results[key][measure];
    const length = Math.max(1, Math.round((longestBar * value) / highest));
    const top = 42 + 26 * row;
    return [
      `<text x="16" y="${top + 14}">${label}</text>`,
      `<rect x="${barStart}" y="${top}" width="${length}" height="18" fill="${colour}"/>`,
      `<text x="${barStart + length + 6}" y="${top + 14}">${formatFigure(value)}</text>`,
    ];
  });
}
