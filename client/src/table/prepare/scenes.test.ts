import { addOf, newRoom } from "@affray/server/testing/rooms";
import { expect, test } from "vitest";
import { button, clickSquare, useBrowser, violationsOn } from "../../testing/browser.ts";
import { combatant, seatedAs } from "../../testing/tables.ts";

const site = useBrowser();

test("a GM renames a scene, thinks better of showing it, fetches a straggler and keeps a character", async () => {
  const room = await newRoom(site.server.url);
  await room.play(
    addOf("Vera", [1, 1]),
    { type: "addScene", id: "inn", name: "Inn" },
    addOf("Ilse", [2, 2], { scene: "inn" }),
    addOf("Odo", [3, 3], { scene: "inn", playable: true }),
  );
  await seatedAs(room, "Vera", "Ann");
  await seatedAs(room, "Ilse", "Bob");
  const page = await site.open(room.links.gm);
  const { seq } = await room.gm.state();
  await button(page, "Scenes").click();
  await page.getByLabel("Name of Inn").click();
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.type("Old Mill\n");
  await page.getByText("Inn is now Old Mill.").waitFor();

  await button(page, "Bring the party to Old Mill").click();
  await page.getByText("The players will see this whole scene, which has no fog, and 2 combatants on it.").waitFor();
  expect(await violationsOn(page)).toEqual([]);
  await button(page, "Choose where they arrive").click();
  await button(page, "Go back").click();
  await clickSquare(page, [1, 1]);
  await page.getByRole("heading", { name: "Vera" }).waitFor();
  expect(await room.gm.state()).toMatchObject({ scene: "main", seq: seq + 1 });

  await room.play({ type: "start" });
  await button(page, "Scenes").click();
  await button(page, "Bring someone here").click();
  await button(page, "Choose where they arrive").click();
  await page.getByText("Choose the square where").waitFor();
  await clickSquare(page, [4, 4]);
  await expect.poll(() => combatant(room, "Ilse")).toMatchObject({ scene: "main", at: [4, 4] });

  await button(page, "Scenes").click();
  await button(page, "Remove Old Mill").click();
  await button(page.getByRole("dialog", { name: "Remove Old Mill?" }), /^Bring them/).click();
  await page.getByText("Old Mill is gone.").waitFor();
  const { round, order } = await room.gm.state();
  expect([round, order.toSorted()]).toEqual([1, ["Ilse", "Odo", "Vera"]]);
});

test("Room lifts a room, asks about the outside, and leaves a board with no walls covered", async () => {
  const room = await newRoom(site.server.url);
  await room.play({ type: "editScene", width: 10, height: 10 }, { type: "fog", covered: true });
  const covered = async () => (await room.gm.state()).scenes.main.fog.reduce((sum, [, a, b]) => sum + b - a + 1, 0);
  const page = await site.open(room.links.gm);
  await button(page, "Fog").click();
  await button(page, "Room").click();
  await clickSquare(page, [1, 1]);
  await page.getByText("No walls close in a room here.").waitFor();
  expect(await covered()).toBe(100);

  await room.play({ type: "wall", from: [3, 0], to: [3, 3] }, { type: "wall", from: [0, 3], to: [3, 3] });
  await expect.poll(() => page.getByText("The GM draws a wall").count()).toBeGreaterThan(1);
  await clickSquare(page, [6, 4]);
  await button(page.getByRole("dialog", { name: "Lift more than a room?" }), "Cancel").click();
  await clickSquare(page, [1, 1]);
  await expect.poll(covered).toBe(91);
});
