import { addOf, connect, newRoom } from "@affray/server/testing/rooms";
import { expect, test } from "vitest";
import { button, desktop, enter, isUncovered, phone, useBrowser, violationsOn } from "../testing/browser.ts";
import { logLine, seatedAs } from "../testing/tables.ts";

const site = useBrowser();
const sample = () => newRoom(site.server.url, { sample: true });
const damageTo = (ids, profile) => ({
  type: "batch",
  commands: ids.map((target) => ({ type: "damage", target, profile })),
  rolls: { save: ids.map(() => 1), critEffect: ids.map(() => 1) },
});

test("in a melee of six, no name or rising word covers another, and no name a neighbour's badge", async () => {
  const room = await newRoom(site.server.url);
  const names = ["Sergeant Okoro", "WAMMOW MAW 12", "Marsh Hound 3", "吸血鬼の王様です", "Ilse", "Шумный Жмых"];
  const targets = names.map((_, index) => `c${index}`);
  await room.play(
    ...targets.map((id, index) =>
      addOf(id, [5 + (index % 3), 5 + (index > 2)], { name: names[index], sheet: { hp: 300, chp: 50 } }),
    ),
  );
  const page = await site.open(room.links.gm);
  await page.locator("[data-token=c5]").waitFor();
  await page.evaluate(() => document.fonts.ready);
  await room.play(...targets.map((target) => ({ type: "condition", target, name: "bleeding" })));
  await page.locator("[data-token=c5] .badge").waitFor();
  const boxesOf = (selector) =>
    page.locator(selector).evaluateAll((all) => all.map((each) => each.getBoundingClientRect().toJSON()));
  const badgeTop = Math.max(...(await boxesOf(".badge")).map(({ top }) => top));
  const nameFoot = Math.min(...(await boxesOf(".nameplate text")).map(({ top, height }) => top + (5 * height) / 6));
  expect(nameFoot).toBeLessThanOrEqual(badgeTop + 1);

  const measured = page.waitForFunction(() => {
    const boxes = [...document.querySelectorAll(".nameplate text, .rising text")].flatMap((text) => {
      const { left, right, top, height } = text.getBoundingClientRect();
      // A line's box is taller than its letters.
      return height > 0
        ? { words: text.textContent, left, right, top: top + height / 6, bottom: top + (5 * height) / 6 }
        : [];
    });
    return boxes.some(({ words }) => words === "−120") && boxes;
  });
  await room.play(damageTo(targets, "1 DMG"), damageTo(targets, "120 DMG | 5 PEN"));
  const boxes = await (await measured).jsonValue();
  const meet = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  expect(boxes.filter(({ words }) => /^−\d+$/.test(words)).map(({ words }) => words)).toEqual(Array(6).fill("−120"));
  expect(
    boxes.flatMap((a, index) => boxes.slice(0, index).flatMap((b) => (meet(a, b) ? `${a.words} × ${b.words}` : []))),
  ).toEqual([]);
});

test("the log stays put under a reader, counts what is new, and follows again", async () => {
  const room = await sample();
  const page = await site.open((await seatedAs(room, "ilse")).link);
  await page.getByLabel("Chat").waitFor();
  const say = (...lines) => room.play(...lines.map((text) => ({ type: "chat", text })));
  await room.play(damageTo(["ilse", "okoro", "brandt", "hound-1", "hound-2"], "2d6 DMG"));
  await say("One", "Two", "Three");
  await logLine(page, "Three").waitFor();
  const summary = page.locator(".log summary").last();
  await summary.click();
  await expect.poll(() => page.locator(".log").evaluate((log) => log.scrollTop)).toBeLessThan(0);
  await say("Four", "Five");
  await button(page, "2 new entries").waitFor();
  expect(await isUncovered(summary)).toBe(true);
  await button(page, "2 new entries").click();
  await say("Six");
  expect(await isUncovered(logLine(page, "Six"))).toBe(true);

  await summary.scrollIntoViewIfNeeded();
  await page.getByLabel("Chat").click();
  await enter(page, "Seven");
  await expect.poll(() => isUncovered(logLine(page, "Seven"))).toBe(true);
  await button(page, /new entr/).waitFor({ state: "hidden" });
});

test.each([desktop, phone])(
  "at $viewport.width wide, a toast leaves a banner's buttons free, and goes with its turn",
  async (device) => {
    const room = await sample();
    await room.play(
      { type: "start", order: ["ilse", "okoro"] },
      { type: "pause", paused: true },
      { type: "addScene", id: "crypt", name: "Crypt" },
      { type: "editScene", scene: "crypt", width: 9 },
    );
    const page = await site.open(room.links.gm, device);
    await button(page, "Resume").waitFor();
    await page.getByText("Crypt").first().waitFor();
    await page.keyboard.press("Control+z");
    const toast = button(page, "Undo it there");
    expect([await isUncovered(toast), await isUncovered(button(page, "Resume"))]).toEqual([true, true]);
    await room.play({ type: "endTurn" });
    await toast.waitFor({ state: "hidden" });
  },
);

test("a spectator sees who is here, and tells the GM from a player by their marks", async () => {
  const room = await sample();
  const [gm, impostor] = [await connect(room.links.gm), await connect(room.links.invite, { name: "Referee" })];
  const page = await site.open(room.links.spectator);
  await button(page, "Who is here").click();
  await expect.poll(() => page.getByRole("dialog").getByText("Online").count()).toBe(2);
  await page.keyboard.press("Escape");

  for (const table of [gm, impostor]) {
    await table.send({ type: "chat", text: "Rocks fall" });
    await table.send({ type: "roll", dice: "1d1" });
  }
  const marks = () =>
    page
      .locator(".log-line")
      .getByRole("img")
      .evaluateAll((all) => all.map((each) => each.ariaLabel));
  await expect.poll(marks).toEqual(["Game master", "Game master", "Player", "Player"]);
  expect(await violationsOn(page)).toEqual([]);

  for (const [table, words] of [
    [gm, /^GM$/],
    [impostor, /^Player Referee$/],
  ]) {
    await Promise.all([page.locator(".ping", { hasText: words }).waitFor({ state: "attached" }), table.ping([3, 3])]);
  }
});
