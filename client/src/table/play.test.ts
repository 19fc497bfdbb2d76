import { gzipSync } from "node:zlib";
import { granted, newRoom, wholeLog } from "@affray/server/testing/rooms";
import { rulesets } from "@affray/shared/rulesets/index";
import { expect, test } from "vitest";
import { button, clickSquare, desktop, drag, phone, screenPoint, tapSquare, useBrowser } from "../testing/browser.ts";
import { combatant, logLine, seatedAs } from "../testing/tables.ts";

const site = useBrowser();
const sample = () => newRoom(site.server.url, { sample: true });
const start = { type: "start", order: ["ilse", "hound-1"] };

test("a GM and a player go from the front page through a round", async () => {
  const gm = await site.open("/");
  await button(gm.getByRole("listitem", { name: "Crimson Blues" }), "Try a sample fight").click();
  await button(gm, "Invite players").click();
  await gm.getByText("These links work only on this machine.").waitFor();
  const invite = gm.getByRole("textbox", { name: "Invite link" });
  expect(await invite.inputValue()).toMatch(/^•+$/);
  await button(gm, "Show invite link").click();
  await gm.getByRole("img", { name: "QR code" }).waitFor();
  const player = await site.open(await invite.inputValue());
  await button(gm, "Close").click();

  await player.getByLabel("Your name").fill("Sam");
  await button(player, "Take a seat").click();
  await button(player.getByRole("dialog"), /Ilse/).click();
  await logLine(gm, "Sam plays Ilse").waitFor();
  expect([gm.url(), player.url()].join()).not.toContain("#");

  await button(gm, "Start the fight").click();
  const current = gm.locator("[aria-current]");
  for (let turn = 0; turn < 8; turn++) {
    const name = await current.locator(".slot-text > span").innerText();
    if (name === "Ilse") {
      await expect.poll(() => player.title()).toMatch(/Your turn/);
      await drag(player, [6.5, 7.5], [8.5, 7.5]);
      await logLine(player, "Ilse moves 2 squares").waitFor();
      await button(player, /Battle Rifle/).click();
      await clickSquare(player, [13, 6]);
      await logLine(gm, /Ilse (hits|misses) Fen Hound/).click();
      await gm.getByText(/^Attack: d6/).waitFor();
    }
    await button(name === "Ilse" ? player : gm, "End turn").click();
    await logLine(gm, `${name} is done`).waitFor();
    if ((await gm.locator(".round strong").innerText()) === "2") break;
  }
  await expect.poll(() => player.locator(".round strong").innerText()).toBe("2");

  await gm.goto("/");
  await gm.getByRole("link", { name: /Raid on Lock Nine/ }).click();
  await button(gm, "Finish the fight").waitFor();
});

test.each(rulesets)("a player's first load in $id is under 250 KB of script", async ({ id, sample }) => {
  const room = await newRoom(site.server.url, { ruleset: id, sample: true });
  const hero = sample.commands.find(({ playable }) => playable);
  const page = await site.open((await seatedAs(room, hero.id)).link, phone);
  await button(page, /^Move/).waitFor();
  // A scene with the party's sight fetches its shading after the first draw.
  await page.waitForLoadState("networkidle");
  const scripts = await page.evaluate(() =>
    performance.getEntriesByType("resource").flatMap(({ name }) => (name.endsWith(".js") ? name : [])),
  );
  const sizes = await Promise.all(scripts.map(async (url) => gzipSync(await (await fetch(url)).text()).length));
  expect(scripts.join()).toContain("table-page");
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThan(250_000);
});

test("a whole turn by touch, on a phone", async () => {
  const room = await sample();
  const page = await site.open((await seatedAs(room, "ilse")).link, phone);
  await button(page, /^Move/).waitFor();

  await room.play(start);
  await button(page, /5 squares left/).waitFor();
  await tapSquare(page, [8, 7]);
  await page.getByText("2 squares, 3 left").waitFor();
  expect((await combatant(room, "ilse")).at).toEqual([6, 7]);
  await button(page, "Move here").tap();
  await button(page, /3 squares left/).waitFor();

  const squareWidth = async () => (await screenPoint(page, [1, 0]))[0] - (await screenPoint(page, [0, 0]))[0];
  const before = await squareWidth();
  const touch = await page.context().newCDPSession(page);
  for (const [type, ...xs] of [
    ["touchStart", 100, 300],
    ["touchMove", 125, 275],
    ["touchMove", 150, 250],
    ["touchEnd"],
  ]) {
    await touch.send("Input.dispatchTouchEvent", { type, touchPoints: xs.map((x, id) => ({ x, y: 250, id })) });
  }
  await expect.poll(squareWidth).toBeCloseTo(before / 2, 0);

  await button(page, /Battle Rifle/).tap();
  await button(page, "Next target").tap();
  await page.getByText("At Fen Hound").waitFor();
  const odds = page.getByRole("region", { name: "Odds" });
  await odds.getByText("Defences unknown").waitFor();
  await button(page, "Raise the bonus").tap();
  await button(page, "Attack").tap();
  await button(page, /Ilse \(at \+1\)/).waitFor();

  const small = await page
    .locator("button:visible")
    .evaluateAll((buttons) =>
      buttons
        .filter(({ offsetWidth, offsetHeight }) => Math.min(offsetWidth, offsetHeight) < 44)
        .map((each) => each.outerHTML),
    );
  expect(small).toEqual([]);
  await button(page, "End turn").tap();
  await button(page, "Log and chat").tap();
  await logLine(page, "Ilse is done").waitFor();
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
});

test("a whole turn by keyboard alone", async () => {
  const room = await sample();
  const { link } = await seatedAs(room, "ilse");
  await room.play(start);
  const page = await site.open(link);
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  const hasFocus = (locator) => locator.evaluate((element) => element === document.activeElement);
  const board = page.getByRole("application");
  async function choose(name) {
    for (let tabs = 0; tabs < 30 && !(await hasFocus(button(page, name))); tabs++) await press("Tab");
    await press("Enter");
  }

  await choose(/^Move/);
  await expect.poll(() => hasFocus(board)).toBe(true);
  await press("ArrowRight", "ArrowRight", "Enter");
  await logLine(page, "Ilse moves 2 squares").waitFor();
  await choose(/Battle Rifle/);
  await expect.poll(() => hasFocus(board)).toBe(true);
  await press("n", "n", "n");
  await page.getByText("At Fen Hound").waitFor();
  await press("Enter");
  await page
    .getByRole("log")
    .getByText(/Ilse (hits|misses) Fen Hound/)
    .waitFor();
  await choose("End turn");
  await logLine(page, "Ilse is done").waitFor();
  expect((await combatant(room, "ilse")).at).toEqual([8, 7]);
});

test("a restart in mid-fight loses nothing and doubles nothing", async () => {
  const room = await sample();
  const { link } = await seatedAs(room, "ilse");
  await room.play(start);
  const page = await site.open(link);
  const chat = page.getByLabel("Chat");
  await chat.waitFor();
  await site.server.stop();
  await page.getByText("Connection lost").waitFor();
  await chat.fill("Still there?");
  await chat.press("Enter");
  await drag(page, [6.5, 7.5], [7.5, 7.5]);
  await chat.fill("half a thou");
  await site.server.launch();

  await logLine(page, "Ilse moves 1 square").waitFor();
  await page.getByText("Connection lost").waitFor({ state: "hidden" });
  expect((await wholeLog(room.gm)).map(({ type }) => type)).toEqual(["assign", "start", "chat", "move"]);
  await page.reload();
  expect(await chat.inputValue()).toBe("half a thou");
});

test("markup in names and chat stays text, and two tabs keep two seats", async () => {
  const markup = '<img src=x onerror="throw 1"><b>';
  const room = await newRoom(site.server.url, { sample: true, name: markup });
  const seat = await room.seat(markup);
  await room.play(
    { type: "edit", target: "ilse", name: markup },
    { type: "assign", target: "ilse", controller: seat.seat },
    start,
  );
  const player = await site.open(seat.link, desktop);
  await player.getByLabel("Chat").fill(markup);
  await player.getByLabel("Chat").press("Enter");
  const gm = await player.context().newPage();
  await gm.goto(room.links.gm);
  await logLine(gm, `${markup} ${markup}`).waitFor();
  await button(gm, "2 online").click();
  await expect.poll(() => gm.getByRole("dialog").innerText()).toContain(markup);
  expect(await gm.locator("#page b, #page img[onerror]").count()).toBe(0);

  await button(gm, "Close").click();
  await player.getByLabel("Chat").fill("/gmroll 1d1+4 for <i>");
  await player.getByLabel("Chat").press("Enter");
  await logLine(gm, "rolls 5 on 1d1+4 for <i>").getByText("secret").waitFor();
  await button(player, "Point for everyone").click();
  await Promise.all([
    gm.locator(".ping", { hasText: markup }).waitFor({ state: "attached" }),
    clickSquare(player, [2, 2]),
  ]);

  await player.reload();
  await button(player, "Whisper").waitFor();
  expect(await player.getByRole("heading", { level: 1 }).innerText()).toBe(markup);
});

test("a player asks to act out of turn, and the GM allows it, takes it back and breaks a rule too", async () => {
  const room = await sample();
  const { link } = await seatedAs(room, "okoro");
  await room.play(start);
  const [gm, player] = await Promise.all([site.open(room.links.gm), site.open(link)]);
  await button(player, /Smoke Pot/).click({ force: true });
  await button(player, "Aim, then ask the GM").click();
  await clickSquare(player, [3, 12]);
  await button(player, "Ask the GM").click();
  await button(gm, "Allow").click();
  await player.getByText(/^Smoke ·/).waitFor();

  await clickSquare(gm, [3, 12]);
  await gm.getByLabel("Rounds left", { exact: true }).fill("7");
  await gm.keyboard.press("Enter");
  await player.getByText("Smoke · 7 rounds").waitFor();
  await button(gm, /^Undo: The GM changes a cloud/).click();
  await button(gm, /^Undo: Okoro uses Smoke Pot/).waitFor();
  await gm.keyboard.press("Control+z");
  await player.locator("s", { hasText: "Okoro uses Smoke Pot" }).waitFor();
  expect((await granted(room.gm.state())).areas).toEqual({});

  await clickSquare(gm, [17, 12]);
  await gm.getByText("Engines 2, Crew Driver").waitFor();
  await button(gm, /Machine Gun/).click({ force: true });
  await button(gm, "Aim anyway").click();
  await clickSquare(gm, [13, 6]);
  await button(gm, "Do it anyway").click();
  await logLine(gm, /Half-track (hits|misses).*GM's leave/).waitFor();
  expect(await gm.getByRole("region", { name: "Tool" }).count()).toBe(0);

  await button(gm, "Finish the fight").click();
  await button(gm, "See the recap").click();
  await button(gm, "Save as Markdown").waitFor();
});

test("the GM moves, damages and hides many at once, each as one step", async () => {
  const room = await sample();
  const gm = await site.open(room.links.gm);
  await button(gm, "Select many").click();
  await drag(gm, [12.2, 3.2], [13.8, 6.8]);
  await gm.getByRole("heading", { name: "2 combatants" }).waitFor();
  await gm.keyboard.press("Escape");
  await drag(gm, [13.5, 6.5], [11.5, 6.5]);
  await logLine(gm, "Old Hound is placed at (11, 4)").waitFor();

  await button(gm, "Damage").click();
  await gm.getByRole("textbox", { name: "Damage" }).fill("1 DGM");
  expect(await gm.locator("mark").innerText()).toBe("DGM");
  await gm.getByRole("textbox", { name: "Damage" }).fill("1 DMG");
  await button(gm, "Deal damage").click();
  await button(gm, "Hide").click();
  await button(gm, "Reveal").waitFor();
  expect((await wholeLog(room.gm)).map(({ type }) => type)).toEqual(["shift", "damage", "hide"]);
  expect(Object.keys((await granted(room.spectator.state())).combatants).join()).not.toContain("hound");

  await clickSquare(gm, [18, 7.5]);
  await logLine(gm, "A door opens").waitFor();
});

test.each(["the GM", "a player with two characters"])("a double click on End turn by %s ends one turn", async (who) => {
  const room = await sample();
  const sam = await seatedAs(room, "ilse");
  await room.play(
    { type: "assign", target: "okoro", controller: sam.seat },
    { type: "start", order: ["ilse", "okoro", "brandt"] },
  );
  const page = await site.open(who === "the GM" ? room.links.gm : sam.link);
  const endTurn = button(page, /^End .*turn$/);
  await endTurn.waitFor();

  // With the page's clock stopped, the second click is a quick one however slow the machine is.
  await page.clock.pauseAt(Date.now() + 60_000);
  await endTurn.click();
  await logLine(page, "Ilse is done").waitFor();
  await endTurn.click({ force: true });
  await page.getByText("That turn has only just begun.").waitFor();
  expect((await granted(room.gm.state())).turn).toBe("okoro");

  await page.clock.resume();
  await endTurn.click();
  await logLine(page, "Okoro is done").waitFor();
});

test("Ctrl+Y redoes with Caps Lock on, and a toast can be answered from a phone's drawer", async () => {
  const room = await sample();
  await room.play({ type: "hide", target: "ilse" }, { type: "hide", target: "okoro" }, { type: "undo" });
  const gm = await site.open(room.links.gm, phone);
  await gm.locator(".latest-entry").waitFor();
  await gm.keyboard.press("Control+Y");
  await expect
    .poll(async () => (await wholeLog(room.gm)).map(({ type }) => type))
    .toEqual(["hide", "hide", "undo", "redo"]);

  await button(gm, "Log and chat").tap();
  await button(gm, "Redo").tap({ force: true });
  const toast = gm.getByRole("alert").getByText("There is nothing to redo.");
  await toast.waitFor();
  await button(gm, "Dismiss").tap();
  await toast.waitFor({ state: "hidden" });
  expect(await gm.getByRole("dialog").count()).toBe(1);
});

test("a page that is told to slow down waits, and does not blame its link", async () => {
  const room = await sample();
  const page = await site.open("/healthz");
  const json = { error: { code: "rate-limited", message: "Too many requests." } };
  await page.route("**/join", (route) => route.fulfill({ status: 429, json }));
  await page.goto(room.links.gm);
  await page.getByText("Too many requests.").waitFor();
  expect(await page.getByRole("heading").innerText()).toBe("Waiting for the server");
  await page.unroute("**/join");
  await button(page, "Start the fight").waitFor();
});
