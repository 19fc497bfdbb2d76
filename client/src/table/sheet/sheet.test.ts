import { newRoom } from "@affray/server/testing/rooms";
import { expect, test } from "vitest";
import { button, phone, useBrowser, violationsOn } from "../../testing/browser.ts";

const site = useBrowser();

test("a player's character joins the party's side, can raise its shield, and reads its numbers as they are now", async () => {
  const room = await newRoom(site.server.url, { ruleset: "d20" });
  const ann = await room.seat("Ann");
  const page = await site.open(ann.link, phone);
  await button(page, "Make your own character").tap();
  await page.getByLabel("Name", { exact: true }).first().pressSequentially("Vera");
  await button(page, "Add an ability").tap();
  await button(page, "A shield block").tap();
  await button(page, "Add to the board").tap();
  await button(page, /^Raise shield/).waitFor();
  const [[id, { side, sheet, weapons }]] = Object.entries((await room.gm.state()).combatants);
  expect(side).toBe("Party");
  await room.play(
    { type: "use", actor: id, ability: "raise-shield" },
    { type: "condition", target: id, name: "frightened", value: 1 },
  );
  await button(page, "Sheet").tap();
  const panel = page.getByRole("region", { name: "Sheet" });
  await panel.getByText(`${sheet.ac + 1}▲`).waitFor();
  await panel.getByText(`+${weapons[0].bonus - 1}▼ to hit`).waitFor();
  await panel.getByText("What changes its numbers").tap();
  await panel.getByText(`AC: ${sheet.ac + 1} (base ${sheet.ac}, +2 Shield raised, −1 Frightened)`).waitFor();
  expect(await violationsOn(page)).toEqual([]);
});
