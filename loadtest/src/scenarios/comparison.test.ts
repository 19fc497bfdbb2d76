import { expect, test } from "vitest";
import { drawChart, resultsSchema } from "../reports/bar-chart.ts";
import { compareServers, fullPlan } from "./comparison.ts";

test("the three servers take the load, and their figures make a chart", async () => {
  const plan = { ...fullPlan, runs: 1, rooms: 4, rate: 400, warmUpSeconds: 0, seconds: 2 };
  const { figures, targets } = await compareServers(plan);
  const results = resultsSchema.parse(figures);
  expect(figures).toEqual(results);
  expect(targets.map(({ value }) => value > 0)).toEqual([true, true, true]);
  expect(drawChart(results).match(/<rect x=/g)).toHaveLength(12);
});
