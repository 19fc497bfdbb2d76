import { newRoom } from "@affray/server/testing/rooms";
import { expect, test } from "vitest";
import { button, clickSquare, desktop, enter, fromMenu, phone, useBrowser, violationsOn } from "../testing/browser.ts";
import { combatant, logLine, seatedAs } from "../testing/tables.ts";

const site = useBrowser();
const sample = (ruleset, settings) => newRoom(site.server.url, { ruleset, sample: true, settings });
const sheetOf = (page) => page.getByRole("region", { name: "Sheet", exact: true });

async function more(page, name) {
  await button(page, "More actions").click();
  await button(page.getByRole("dialog"), name).click();
}

test("Secret Wars: counters a burn, asks for apt help, and heals with an item", async () => {
  const room = await sample("vitality");
  const { link } = await seatedAs(room, "tobias");
  await room.play({ type: "damage", target: "marisol", profile: "9 slashing + 2 persistent fire + 1 persistent acid" });
  const [gm, page] = await Promise.all([site.open(room.links.gm), site.open(link)]);

  await more(page, /^Counter/);
  await page.getByLabel("Against").selectOption("persistent-fire");
  await button(page, "Counter").click();
  await logLine(page, "Tobias uses Counter on Marisol").waitFor();

  await more(page, /^Assisted Recovery/);
  await page.getByText("Options that the GM must allow").click();
  await page.getByLabel("Ends it with no check").check();
  await button(page, "Ask the GM").click();
  await button(gm, "Allow").click();
  await logLine(page, "Tobias uses Assisted Recovery").waitFor();
  expect((await combatant(room, "marisol")).conditions).toEqual({});

  await button(page, /Mending Charm/).click();
  await clickSquare(page, [7, 7]);
  await button(page, /Mending Charm.*1 left/).waitFor();
});

test("Aggravated: a nonlethal blow on real dice, First Aid, both tracks and the death clock", async () => {
  const room = await sample("aggravated", { playerRolls: true });
  const { link } = await seatedAs(room, "pell");
  await room.play(
    { type: "place", target: "imani", at: [5, 8] },
    { type: "damage", target: "imani", profile: "1 persistent bleed" },
  );
  const page = await site.open(link);

  await more(page, /^Enter real dice/);
  await page.getByLabel("Attack", { exact: true }).fill("12");
  await page.getByLabel("Damage or healing").fill("6, 6");
  await button(page, "Use these dice").click();
  await button(page, /Pocket Pistol/).click();
  await page.getByLabel("Nonlethal").check();
  await clickSquare(page, [5, 8]);
  await logLine(page, "Pell hits Imani for 12").waitFor();
  expect((await combatant(room, "imani")).pools).toMatchObject({
    superficial: { value: 12 },
    aggravated: { value: 0 },
  });
  await page.getByText("Your next roll uses real dice").waitFor({ state: "hidden" });

  await more(page, /^First Aid/);
  await button(page, "First Aid").click();
  await logLine(page, "Pell uses First Aid on Imani").waitFor();

  await room.play(
    { type: "set", target: "pell", pools: { superficial: 15, aggravated: 4 } },
    { type: "damage", target: "pell", profile: "3 fire | aggravated" },
  );
  await expect.poll(() => sheetOf(page).innerText()).toMatch(/Superficial 15\s+Aggravated 7.*Death Clock, 1 round/s);
  await page.locator(".nameplate", { hasText: "Death Clock 1" }).waitFor();
});

test("W.A.W.N.: the GM sees silent damage beside what the victim believes, until it is revealed", async () => {
  const room = await sample("wawn");
  const { link } = await seatedAs(room, "quill");
  await room.play(
    { type: "damage", target: "quill", profile: "4 cold | cruel" },
    { type: "damage", target: "quill", profile: "5 cold | silent" },
    { type: "start", order: ["quill", "hush"] },
  );
  const [gm, page] = await Promise.all([site.open(room.links.gm), site.open(link)]);
  await clickSquare(gm, [6, 9]);
  await sheetOf(gm).getByText("True 21 / 26, seems 26 / 26").waitFor();
  expect(await sheetOf(page).innerText()).toMatch(/26 \/ 26\s+Lost max 4/);
  await button(gm, "Tell of silent damage").click();
  await button(gm, "Show it").click();
  await sheetOf(page).getByText("21 / 26").waitFor();

  await more(page, /^Delay/);
  await button(page, "Until after Hush").click();
  await logLine(gm, "Quill waits until after Hush").waitFor();
  await more(gm, /^Something else/);
  await gm.getByLabel("What does Hush do?").fill("Hums");
  await button(gm, "Do it").click();
  await logLine(page, "Hush acts: Hums").waitFor();
});

test.each(["dark", "light"])("axe-core finds no violation in the %s theme", async (colorScheme) => {
  const room = await sample("vitality");
  await room.play(
    { type: "start", order: ["tobias", "werewolf", "marisol"] },
    { type: "chat", text: "Quietly", secret: true },
    { type: "damage", target: "tobias", profile: "2d6 fire + 1 persistent fire" },
  );
  const found = {};
  const check = async (name, page, ready) => {
    await ready.waitFor();
    const violations = await violationsOn(page);
    if (violations.length > 0) found[name] = violations;
  };

  const gm = await site.open("/", { ...desktop, colorScheme });
  await check("front page", gm, gm.getByText("Choose a game"));
  await gm.goto(room.links.gm);
  await logLine(gm, "Tobias is hit").click();
  await button(gm, /Frost Ray/).click();
  await gm.keyboard.press("n");
  await check("aiming", gm, gm.getByRole("img", { name: /^Damage from/ }));
  await button(gm, "Invite players").click();
  await check("invitations", gm, gm.getByText("Spectator link"));

  const player = await site.open(room.links.invite, { ...phone, colorScheme });
  await check("joining", player, player.getByLabel("Your name"));
  await player.getByLabel("Your name").fill("Sam");
  await button(player, "Take a seat").tap();
  await button(player.getByRole("dialog"), /Tobias/).tap();
  await check("a phone's table", player, button(player, /Frost Ray/));
  await button(player, "Sheet").tap();
  await check("a phone's sheet", player, sheetOf(player));
  expect(found).toEqual({});
});

test("Your own d20 game: the GM picks a style, adds a damage type and sees its colour", async () => {
  const page = await site.open("/");
  await button(page.getByRole("listitem", { name: "Your own d20 game" }), "New table").click();
  await page.getByRole("radio", { name: /A move and one action/ }).check();
  await page.getByLabel("Set up the sample fight").check();
  expect(await violationsOn(page)).toEqual([]);
  await button(page, "Make the table").click();

  const form = await fromMenu(page, "Settings");
  expect(await form.getByLabel("Moving costs no action").isChecked()).toBe(true);
  await button(form, "Add to extra damage types").click();
  const added = form.locator("details[open]");
  await added.getByLabel("Group").selectOption("energy");
  await added.getByLabel("Colour").fill("#7a3fb0");
  await added.getByLabel("Name").click();
  await enter(page, "Fire");
  await added.getByText("already means something else").waitFor();
  await added.getByLabel("Name").click();
  await page.keyboard.press("Home");
  await enter(page, "Witch ");
  await form.waitFor({ state: "hidden" });

  await clickSquare(page, [11, 8]);
  await button(sheetOf(page), "Damage").click();
  await page.keyboard.type("7 witchfire");
  const type = page.getByRole("dialog").locator(".damage-type");
  expect([await type.innerText(), await type.getAttribute("style")]).toEqual(["witch fire", "--type: #7a3fb0;"]);
  await page.keyboard.press("Enter");
  await logLine(page, /Glass Gaffer.* 7/).waitFor();
});

test("a cloud has its type's colour, on the overlay too", async () => {
  const room = await sample("d20", { extraTypes: [{ name: "witch fire", colour: "#7a3fb0" }] });
  await room.play({ type: "damage", at: [7, 12], profile: "1 witch fire | burst 1, lingers 2" });
  const page = await site.open(room.links.overlay);
  expect(await page.locator(".cloud").getAttribute("style")).toBe("--cloud: #7a3fb0;");
});
