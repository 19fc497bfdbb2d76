import { newRoom } from "@affray/server/testing/rooms";
import { expect, test } from "vitest";
import { button, drag, useBrowser } from "../../../testing/browser.ts";

const site = useBrowser();

test("a GM sets a door in a slanted wall, and slides it along in one step of undo", async () => {
  const room = await newRoom(site.server.url);
  await room.play({ type: "editScene", width: 14, height: 9 }, { type: "wall", from: [2, 2], to: [12, 7] });
  const walls = async () =>
    (await room.gm.walls()).walls
      .map(({ door, parts: [{ from, to }] }) => `${door ? "door" : "wall"} ${from} ${to}`)
      .sort();
  const page = await site.open(room.links.gm);
  const tool = page.getByRole("region", { name: "Tool" });
  await button(page, "Walls and doors").click();
  await button(tool, "Door").click();
  await drag(page, [4.1, 2.9], [4.9, 3.7]);
  const drawn = ["door 4,3 5.2,3.6", "wall 2,2 4,3", "wall 5.2,3.6 12,7"];
  await expect.poll(walls).toEqual(drawn);
  await page.getByText("The GM draws a door").first().waitFor();

  await button(tool, "Move").click();
  await drag(page, [4.6, 3.3], [8.6, 5.2]);
  await expect
    .poll(walls)
    .toEqual(["door 8,5 9.2,5.6", "wall 2,2 4,3", "wall 4,3 5.2,3.6", "wall 5.2,3.6 8,5", "wall 9.2,5.6 12,7"]);
  await room.play({ type: "undo" });
  expect(await walls()).toEqual(drawn);
});
