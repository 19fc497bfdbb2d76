import { expect, test } from "vitest";
import { newRoom } from "../../../../server/src/testing/rooms.ts";
import { button, useBrowser } from "../../testing/browser.ts";

const site = useBrowser();

test("the links wait out an outage, and a GM whose new link's answer is lost is back after a reload", async () => {
  const room = await newRoom(site.server.url);
  const page = await site.open(room.links.gm);
  await button(page, "Menu").click();
  await page.route("**/links", (route) => route.abort());
  await button(page, "Players and links").click();
  await page.getByText("The server cannot be reached. Trying again…").waitFor();
  await page.unrouteAll();
  await button(page, "Replace the GM link").click();

  await page.route("**/api/**", async (route) => {
    if (route.request().url().endsWith("/links/gm")) await route.fetch();
    await route.abort();
  });
  await button(page, "Replace it").click();
  await expect.poll(async () => (await room.gm.state()).error?.code).toBe("unauthorized");
  await page.goto("about:blank");
  await page.unrouteAll({ behavior: "ignoreErrors" });
  await page.goto(`/table/${room.id}`);
  await button(page, "Menu").click();
  await button(page, "Players and links").click();
  await button(page, "Replace the GM link").waitFor();

  const thief = await site.open(room.links.gm);
  await thief.getByText("This link does not open a table").waitFor();
});

test("a GM makes a helper's seat", async () => {
  const room = await newRoom(site.server.url);
  const page = await site.open(room.links.gm);
  await button(page, "Menu").click();
  await button(page, "Players and links").click();
  await page.getByText("Add a helper on your side").click();
  await page.getByLabel("Helper's name").pressSequentially("Bot");
  await page.keyboard.press("Enter");
  await page.getByText("Link for Bot", { exact: true }).waitFor();
  expect((await room.gm.attendance()).seats).toMatchObject([{ name: "Bot", seat: expect.stringMatching(/^helper-/) }]);
});
