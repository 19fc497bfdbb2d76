// Retakes the pictures in docs/images/. Run it with `npm run screenshots`.
import { join } from "node:path";
import { chromium } from "playwright-core";
import sharp from "sharp";
import {
  button,
  clickSquare,
  desktop,
  drag,
  fromMenu,
  phone,
  screenPoint,
  tapSquare,
} from "../client/src/testing/browser.ts";
import { addAbility } from "../client/src/testing/forms.ts";
import { newRoom } from "../server/src/testing/rooms.ts";
import { ServerProcess } from "../server/src/testing/servers.ts";
import { root } from "./bundle.mjs";
import { findChromium } from "./chromium.mjs";
import { cryptImage } from "./screenshot-map.mjs";

const server = await ServerProcess.start();
const browser = await chromium.launch({ executablePath: findChromium() });

async function open(link, options) {
  const page = await (await browser.newContext({ reducedMotion: "reduce", colorScheme: "dark", ...options })).newPage();
  await page.goto(link);
  return page;
}

async function take(subject, name) {
  const image = sharp(await subject.screenshot({ caret: "hide" }));
  const small = name.endsWith(".png") ? image.png({ palette: true, effort: 10 }) : image.webp({ quality: 80 });
  await small.toFile(join(root, "docs/images", name));
}

/** Partway through the first round. The dice are real, so it is played again until the hound's bite lands. */
async function fightUnderWay() {
  const room = await newRoom(server.url, { sample: true });
  const [sam, ada] = [await room.seat("Sam"), await room.seat("Ada")];
  await room.play(
    { type: "assign", target: "ilse", controller: sam.seat },
    { type: "assign", target: "okoro", controller: ada.seat },
    { type: "place", target: "half-track", at: [10, 3] },
    {
      type: "add",
      name: "Bargeman",
      picture: "icon-pirate-captain",
      side: "Smugglers",
      at: [12, 7],
      sheet: { hp: 15, chp: 3, arm: 1 },
    },
    { type: "start", order: ["okoro", "hound-1", "ilse", "lookout", "brandt", "hound-2", "half-track"] },
    { type: "move", actor: "okoro", to: [7, 9] },
    { type: "attack", actor: "okoro", weapon: "gas", at: [12, 12] },
    { type: "endTurn" },
    { type: "move", actor: "hound-1", to: [8, 10] },
    { type: "attack", actor: "hound-1", weapon: "bite", target: "okoro" },
    { type: "endTurn" },
  );

  const { combatants, areas } = await room.gm.state();
  const isTelling = `${Object.keys(combatants.okoro.conditions)}` === "bleeding" && Object.keys(areas).length > 0;
  return isTelling ? { room, sam } : fightUnderWay();
}

/** The first odds come from a small sample, and a larger one follows. */
function settledOdds(page) {
  return page.getByText(/^(Exact|Estimated from ([3-9]\d\d|\d+,\d+) trials)/).waitFor();
}

async function playing() {
  const { room, sam } = await fightUnderWay();
  const player = await open(sam.link, { ...phone, colorScheme: "light" });
  await button(player, /Battle Rifle/).tap();
  await tapSquare(player, [8, 10]);
  await settledOdds(player);
  await player.getByText("Your turn, Ilse").waitFor({ state: "hidden" });
  await take(player, "phone.webp");

  const gm = await open(room.links.gm, desktop);
  await gm.locator(".log-line", { hasText: "Fen Hound hits Okoro" }).click();
  await gm.keyboard.press("Escape");
  await button(gm, /Frag Grenade/).click();
  await gm.mouse.move(...(await screenPoint(gm, [13.5, 5.5])));
  await settledOdds(gm);
  await take(gm, "table.png");
}

async function preparing() {
  const room = await newRoom(server.url, { ruleset: "vitality", name: "The Drowned Crypt" });
  const gm = await open(room.links.gm, desktop);
  await button(gm, "Choose a map").click();
  await gm
    .getByLabel("Choose a map file")
    .setInputFiles({ name: "crypt.jpg", mimeType: "image/jpeg", buffer: await cryptImage() });
  await button(gm, "Next: line up the grid").click();
  await gm.getByText("Found a grid").waitFor();
  await take(gm, "grid.webp");
  await button(gm, /Use this grid/).click();

  await button(gm, "Create a combatant").click();
  const form = gm.getByRole("dialog");
  const typed = { Name: "Crypt Ghoul", Side: "Undead", Profile: "2d6 poison | cone 3, fortitude 15" };
  for (const [label, text] of Object.entries(typed)) await form.getByLabel(label, { exact: true }).first().fill(text);
  await form.getByLabel("Name", { exact: true }).last().fill("Grave Breath");
  await form.getByLabel("Range").fill("1");
  await button(form, "Icon: shambling zombie").click();
  await form.getByAltText("The token").waitFor();
  await form.getByLabel("How many").selectOption("3");
  await take(form, "editor.webp");
  await button(form, "Add to the board").click();
  await gm.locator("[data-token]").first().waitFor();

  const ghouls = Object.keys((await room.gm.state()).combatants);
  const party = ["Imre", "Sunniva"].map((name, index) => ({
    type: "add",
    name,
    side: "Party",
    playable: true,
    picture: ["icon-visored-helm", "icon-witch-face"][index],
    at: [6 - index, 4 + index],
    sheet: { vitality: 24, wounds: 12 },
  }));
  await room.play(
    ...party,
    ...ghouls.map((target, index) => ({ type: "place", target, at: [15 + 2 * index, 4 + (index % 2) * 3] })),
  );
  const tool = gm.getByRole("region", { name: "Tool" });
  await button(gm, "Walls and doors").click();
  for (const [mode, from, to] of [
    ["Room", [2, 2], [9, 8]],
    ["Door", [9, 4], [9, 6]],
    ["Door", [4, 8], [6, 8]],
  ]) {
    const { seq } = await room.gm.state();
    await button(tool, mode).click();
    await drag(gm, from, to);
    await gm.waitForFunction((count) => document.querySelectorAll(".log-line").length > count, seq);
  }
  await button(gm, "Fog").click();
  await button(tool, "Cover all").click();
  await gm.locator(".log-line", { hasText: "Fog falls" }).waitFor();
  await button(tool, "Room").click();
  await clickSquare(gm, [3, 3]);
  await gm.locator(".log-line", { hasText: "Fog lifts" }).waitFor();
  await take(gm, "fog.webp");
}

async function casting() {
  const room = await newRoom(server.url, { ruleset: "vitality", name: "The Drowned Crypt" });
  const sheet = { vitality: 24, wounds: 12 };
  const weapons = [{ id: "staff", name: "Staff", profile: "1d4 bludgeoning" }];
  await room.play(
    {
      type: "add",
      id: "wizard",
      name: "Wizard",
      picture: "icon-wizard-face",
      side: "Party",
      at: [5, 5],
      sheet,
      weapons,
    },
    { type: "add", id: "zombie", name: "Zombie", picture: "icon-shambling-zombie", side: "Undead", at: [8, 4], sheet },
    { type: "condition", target: "zombie", name: "frightened", value: 2 },
  );
  const gm = await open(room.links.gm, desktop);
  await clickSquare(gm, [5, 5]);
  await button(gm, "Edit").click();
  const form = gm.getByRole("dialog").first();
  await addAbility(form, "A blast with a save");
  await take(form, "ability.webp");
  for (const pattern of ["Darts that never miss", "Treacherous ground", "A spell with a save", "A raised shield"])
    await addAbility(form, pattern);
  await button(form, "Save").click();
  await form.waitFor({ state: "hidden" });

  const seat = await room.seat("Sam");
  await room.play({ type: "assign", target: "wizard", controller: seat.seat }, { type: "start", order: ["wizard"] });
  const player = await open(seat.link, { ...phone, colorScheme: "light" });
  await button(player, /^Fireball/).waitFor();
  await player.getByText("Your turn, Wizard").waitFor({ state: "hidden" });
  await take(player, "abilities-phone.webp");
}

async function exploring() {
  const room = await newRoom(server.url, { ruleset: "vitality", sample: true });
  const seat = await room.seat("Sam");
  await room.play({ type: "assign", target: "marisol", controller: seat.seat });
  await room.play({ type: "start", order: ["marisol", "werewolf", "tobias", "gardener", "wren"] });
  const player = await open(seat.link, phone);
  await player.locator("[data-token=marisol] image").waitFor();
  await player.getByText("Your turn, Marisol").waitFor({ state: "hidden" });
  await take(player, "sight-phone.webp");
}

async function forecasting() {
  const room = await newRoom(server.url, { ruleset: "d20", sample: true });
  const dialog = await fromMenu(await open(room.links.gm, desktop), "Forecast the fight");
  await dialog.getByText("The party's chance").waitFor({ timeout: 300_000 });
  await take(dialog, "forecast.webp");
}

async function streaming() {
  const room = await newRoom(server.url, { ruleset: "vitality", sample: true });
  const rolls = { attack: [14], damage: [4, 5] };
  await room.play(
    { type: "place", target: "werewolf", at: [10, 7] },
    { type: "damage", target: "wren", profile: "12 slashing + 2 persistent bleed" },
    { type: "condition", target: "tobias", name: "frightened", value: 2 },
    { type: "start", order: ["marisol", "werewolf", "tobias", "gardener", "wren"] },
    { type: "attack", actor: "marisol", weapon: "revolver", target: "werewolf", rolls },
  );
  const overlay = await open(room.links.overlay, { viewport: { width: 1280, height: 720 } });
  await overlay.getByText("Marisol hits Werewolf").waitFor();
  await overlay.locator("[data-token=werewolf] image").waitFor();
  await overlay.evaluate(() => {
    document.documentElement.style.background = "linear-gradient(150deg, #27566b, #5b3a70 55%, #b8623c) fixed";
  });
  await take(overlay, "overlay.webp");
}

try {
  await playing();
  await preparing();
  await casting();
  await exploring();
  await forecasting();
  await streaming();
} finally {
  await Promise.all([browser.close(), server.stop()]);
}
