import { granted } from "@affray/server/testing/rooms";
import { expect, test } from "vitest";
import { RoomApi } from "../../connection/http-api.ts";
import { button, fromMenu, useBrowser, violationsOn } from "../../testing/browser.ts";

const site = useBrowser();

test("a newcomer plays a sample against the table, and forecasts the rest of it", async () => {
  const page = await site.open("/");
  await button(page.getByRole("listitem", { name: /^Aggravated/ }), "Play alone, against the table").click();
  await button(page, "Finish the fight").click();
  await button(page, "Start the fight").waitFor();
  const [{ room, token }] = await page.evaluate(() =>
    Object.keys(localStorage).flatMap((key) => (key.startsWith("affray:table:") ? JSON.parse(localStorage[key]) : [])),
  );
  const gm = new RoomApi({ origin: site.server.url, room, token });
  await granted(gm.command({ type: "start", order: ["imani", "collector", "pell"] }));
  const abilities = [{ id: "b", name: "Brace", when: "turn-starts", range: 0, do: [{ give: "marked", on: "self" }] }];
  await granted(gm.command({ type: "edit", target: "collector", abilities, weapons: [] }));
  await granted(gm.command({ type: "edit", target: "pell", abilities }));

  await button(page, "Autoplay").click();
  await page.getByRole("region", { name: "Suggested turn" }).getByText("End the turn").waitFor();
  await button(page, "Play this turn").click();
  await page.getByText("The table is playing The Collector.").waitFor();
  // The foe's reaction was used with nobody asked, and the party's waits for a person.
  expect((await gm.state()).combatants.collector.conditions).toHaveProperty("marked");
  await page.getByText("Pell may react", { exact: true }).waitFor();
  await button(page, "Use Brace").click();
  await expect.poll(async () => (await gm.state()).turn, { timeout: 30_000 }).toBe("pell");

  const dialog = await fromMenu(page, "Forecast the fight");
  await dialog.getByLabel("Fights").selectOption("200");
  await dialog.getByText("The party's chance").waitFor({ timeout: 90_000 });
  expect(await violationsOn(page)).toEqual([]);
  await button(dialog, "Watch the worst fight").click();
  await button(page, "Next entry").click();
  await page.getByText(/^1 of \d+$/).waitFor();
}, 150_000);
