import { newRoom } from "@affray/server/testing/rooms";
import { expect, test } from "vitest";
import { button, clickSquare, phone, screenPoint, useBrowser } from "../../testing/browser.ts";
import { combatant, logLine, seatedAs } from "../../testing/tables.ts";

const site = useBrowser();
const weapons = [{ id: "rifle", name: "Rifle", profile: "1d6 DR-DMG", range: 10 }];
const soldier = (id, at, more) => ({ type: "add", id, name: id, at, sheet: { hp: 30, chp: 5, hitOn: 1 }, ...more });

test("a rider is healed, a whole vehicle shields its crew, and a wreck does not; odds outlast an outage", async () => {
  // With cover from the wreck, a shot could miss.
  const room = await newRoom(site.server.url, { settings: { coverBonus: 0 } });
  await room.play(
    soldier("Ada", [4, 5], { weapons, items: [{ id: "kit", name: "Kit", amount: 1, range: 5 }] }),
    soldier("Driver", [0, 0], { side: "Raiders" }),
    soldier("Gunner", [1, 0], { side: "Raiders" }),
    soldier("Truck", [7, 5], { side: "Raiders", size: 2, sheet: { res: 40, vehicle: { crew: ["Driver", "Gunner"] } } }),
  );
  const page = await site.open((await seatedAs(room, "Ada")).link);

  await button(page, /^Kit/).click();
  await clickSquare(page, [8, 5]);
  await logLine(page, "Ada heals Gunner").waitFor();

  await page.context().route(/odds-worker/, (route) => route.abort());
  const refused = page.context().waitForEvent("requestfailed");
  await button(page, /^Rifle/).click();
  await page.mouse.move(...(await screenPoint(page, [7.5, 5.5])));
  await refused;
  await page.context().unrouteAll();
  await page.getByRole("region", { name: "Odds" }).getByText("Mean").waitFor();
  await clickSquare(page, [7, 5]);
  await logLine(page, "Ada hits Truck").waitFor();

  await room.play({ type: "set", target: "Truck", pools: { res: 0 }, status: "dead" });
  await logLine(page, "The GM corrects Truck").waitFor();
  await button(page, /^Rifle/).click();
  await clickSquare(page, [8, 6]);
  await logLine(page, "Ada hits Driver").waitFor();
  await button(page, /^Rifle/).click();
  await button(page, "Next target").press("Enter");
  await page.getByText("At Driver").waitFor();
  await button(page, "Next target").press("Enter");
  await page.getByText("At Gunner").waitFor();
  await button(page, "Attack").press("Enter");
  await logLine(page, "Ada hits Gunner").waitFor();
  expect((await combatant(room, "Gunner")).pools.hp.value).toBeLessThan(30);
});

test("a player picks a character under fog, swaps it and gives it back", async () => {
  const room = await newRoom(site.server.url, { ruleset: "vitality" });
  const hero = (id, at) => soldier(id, at, { playable: true, sheet: { vitality: 10, wounds: 5 } });
  await room.play(hero("Ada", [4, 5]), hero("Bea", [6, 5]), { type: "fog", covered: true });
  const { link, seat } = await room.seat("Sam");
  const page = await site.open(link, phone);
  const players = () => Promise.all(["Ada", "Bea"].map(async (id) => (await combatant(room, id)).controller));
  async function change(choice) {
    await button(page, "Menu").tap();
    await button(page, "Change character").tap();
    await button(page.getByRole("dialog"), choice).tap();
  }

  await button(page.getByRole("dialog"), /^Ada/).tap();
  await button(page, "More actions").tap();
  await button(page, /^Assisted Recovery/).tap();
  await page.getByText("Ada has no persistent damage.").waitFor();
  expect(await button(page.getByRole("dialog"), "Assisted Recovery").isDisabled()).toBe(true);
  await page.keyboard.press("Escape");

  await change(/^Bea/);
  await expect.poll(players).toEqual([undefined, seat]);
  await change("Give back Bea");
  await button(page, "Choose a character").waitFor();
  expect(await players()).toEqual([undefined, undefined]);
});

test("Allow uses the GM's real dice", async () => {
  const room = await newRoom(site.server.url);
  await room.play(soldier("Ada", [4, 5], { weapons }), soldier("Foe", [20, 5]));
  const seat = await seatedAs(room, "Ada");
  await seat.command({ type: "ask", command: { type: "attack", actor: "Ada", weapon: "rifle", target: "Foe" } });
  const page = await site.open(room.links.gm);
  await button(page, "Menu").click();
  await button(page, "Enter real dice").click();
  await page.getByLabel("Damage or healing").pressSequentially("4");
  await page.keyboard.press("Enter");
  await button(page, "Allow").click();
  await page.getByText("Your next roll uses real dice").waitFor({ state: "hidden" });
  expect((await combatant(room, "Foe")).pools.hp.value).toBe(26);
});
