import { readFileSync, writeFileSync } from "node:fs";
import { readOptions, runProgram } from "./command-line.ts";
import { drawChart, resultsSchema } from "./reports/bar-chart.ts";

await runProgram(async () => {
  const [results, chart] = process.argv.slice(2);
  if (!results || !chart) throw new Error("Usage: npx tsx loadtest/src/chart.ts RESULTS.json CHART.svg");
  writeFileSync(chart, drawChart(readOptions(resultsSchema, JSON.parse(readFileSync(results, "utf8")))));
});
