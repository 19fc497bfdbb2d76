import { expect, test } from "vitest";
import { button, useBrowser } from "../../../../client/src/testing/browser.ts";

const site = useBrowser();

test("the API's page lists the calls and tries one, with no other host", async () => {
  const page = await site.open("/healthz");
  const origins = new Set();
  page.on("request", (request) => origins.add(new URL(request.url()).origin));
  await page.goto("/api/docs");
  await page.getByText("Send a command").waitFor();
  await page.getByText("The games on this server").click();
  await button(page, /Try it out/).click();
  await button(page, "Execute").click();
  await page.locator(".live-responses-table").getByText('"crimson-blues"').waitFor();
  expect([...origins]).toEqual([site.server.url]);
});
