import { newRoom } from "@affray/server/testing/rooms";
import { expect, test } from "vitest";
import { button, clickSquare, useBrowser, violationsOn } from "../testing/browser.ts";
import { combatant, seatedAs } from "../testing/tables.ts";

const site = useBrowser();

test("a player fetches the icons in view, reads a sheet with no noughts, and picks an icon", async () => {
  const room = await newRoom(site.server.url, { ruleset: "vitality" });
  const add = (id, x, more) => ({ type: "add", id, name: id, at: [x, 3], sheet: { vitality: 9, wounds: 9 }, ...more });
  await room.play(
    add("Bear", 3, { sheet: { vitality: 9, wounds: 9, ac: 15, speed: 0, saves: { will: 2 } } }),
    add("Rat 1", 4, { picture: "icon-rat" }),
    add("Rat 2", 5, { picture: "icon-rat" }),
    add("Typo", 6, { picture: "icon-no-such-thing" }),
    add("Lurker", 7, { picture: "icon-ghost", hidden: true }),
  );
  const page = await site.open((await seatedAs(room, "Bear")).link);
  await page.locator("[data-token='Rat 2'] image").waitFor();
  const fetched = () =>
    page.evaluate(() => performance.getEntriesByType("resource").flatMap(({ name }) => /\/icons.*/.exec(name) ?? []));
  await expect
    .poll(async () => [...new Set(await fetched())].sort())
    .toEqual(["/icons/no-such-thing.svg", "/icons/rat.svg"]);
  expect(await page.locator("[data-token=Typo] .initials").textContent()).toBe("Ty");
  expect(await page.locator("[data-token='Rat 2'] .number").textContent()).toBe("2");

  await clickSquare(page, [3, 3]);
  expect(await page.locator(".facts > div").allTextContents()).toEqual(["AC15", "Speed0", "SavesWill 2"]);

  await button(page, "Edit your character").click();
  await button(page, "Icon: bear head").waitFor();
  await button(page, "Choose an icon").click();
  await page.getByLabel("Find an icon").pressSequentially("Wolf howl");
  await page.getByRole("dialog").last().getByRole("link", { name: "CC BY 3.0" }).waitFor();
  expect(await violationsOn(page)).toEqual([]);
  await button(page, "Icon: wolf howl").click();
  await page.getByAltText("The token").waitFor();
  await button(page, "Save").click();
  await page.locator("[data-token=Bear] image").waitFor();
  expect((await combatant(room, "Bear")).picture).toBe("icon-wolf-howl");
});
