import { readFileSync } from "node:fs";
import { brotliDecompressSync } from "node:zlib";
import { npc, strike } from "@affray/server/testing/foundry";
import { addOf, newRoom } from "@affray/server/testing/rooms";
import { plainImage } from "@affray/server/testing/uploads";
import { expect, test } from "vitest";
import { RoomLibrary } from "../../../connection/room-library.ts";
import { button, clickSquare, fromMenu, useBrowser, violationsOn } from "../../../testing/browser.ts";

const site = useBrowser();
const combatantsOf = async ({ gm }) => Object.values((await gm.state()).combatants);
const choose = (page, label, name, content) =>
  page.getByLabel(label, { exact: true }).setInputFiles({ name, mimeType: "", buffer: Buffer.from(content) });

test("the library keeps a name and an ambush, updates a creature, and does not wipe a form unasked", async () => {
  const room = await newRoom(site.server.url);
  await room.play(addOf("Agent 47", [1, 1], { hidden: true }));
  const page = await site.open(room.links.gm);
  await clickSquare(page, [1, 1]);
  await button(page, "Keep in the library").click();
  await page.getByText("Agent 47 is in your library.").waitFor();
  await room.play({ type: "edit", target: "Agent 47", sheet: { hp: 33, chp: 3 } });
  await page.getByText("The GM edits Agent 47").first().waitFor();
  await button(page, "Keep in the library").click();
  await button(page, "Replace").click();
  await room.play({ type: "remove", target: "Agent 47" });

  await fromMenu(page, "Library");
  const creatures = [
    { name: "Fey", sheet: { hp: 5, chp: 1 }, weapons: [{ name: "Thorn", profile: "1 STAR-DMG", range: 1 }] },
    { name: "Rat", sheet: { hp: 1, chp: 1 } },
  ];
  const file = { format: "affray-library", version: 1, ruleset: "crimson-blues", creatures };
  await choose(page, "Load a file", "old.json", JSON.stringify(file));
  await page.getByText("Fey, Weapon 1, Profile:").waitFor();
  expect(await page.getByRole("region", { name: "Creatures" }).locator("strong").allTextContents()).toEqual([
    "Agent 47",
    "Fey",
    "Rat",
  ]);
  expect(await violationsOn(page)).toEqual([]);
  await button(page, "Add Agent 47").click();
  await expect.poll(() => combatantsOf(room)).toMatchObject([{ name: "Agent 47", hidden: true, sheet: { hp: 33 } }]);
  await button(page, "Close").click();

  await button(page, "Add a combatant").click();
  const name = page.getByLabel("Name", { exact: true }).first();
  await name.pressSequentially("Vera");
  for (const [answer, left] of [
    ["Cancel", "Vera"],
    ["Start again", "Rat"],
  ]) {
    await button(page, "Start from the library").click();
    await button(page, "Rat").click();
    await button(page, answer).click();
    await expect.poll(() => name.inputValue()).toBe(left);
  }
});

test("a library in the browser moves to each table once, and a new table copies it", async () => {
  const fixture = new URL("../../../../../server/src/store/fixtures/format-1/wawn.library.json.br", import.meta.url);
  const released = JSON.parse(brotliDecompressSync(readFileSync(fixture)));
  const [first, second, later] = await Promise.all(
    ["First", "Second", "Later"].map((name) => newRoom(site.server.url, { ruleset: "wawn", name })),
  );
  const page = await site.open(second.links.gm);
  await button(page, "Menu").waitFor();
  const inBrowser = (library) =>
    page.evaluate(async (library) => {
      const done = (request) =>
        new Promise((resolve) => request.addEventListener("success", () => resolve(request.result)));
      const opening = indexedDB.open("keyval-store");
      opening.onupgradeneeded = () => opening.result.createObjectStore("keyval");
      const store = (await done(opening)).transaction("keyval", "readwrite").objectStore("keyval");
      if (library) store.put(library, "affray:library:wawn");
      return done(store.getAllKeys());
    }, library);
  await inBrowser(released);
  const namesAt = async ({ gm }) => (await new RoomLibrary(gm).read()).creatures.map(({ name }) => name).sort();
  const names = released.creatures.map(({ name }) => name).sort();

  await page.goto(first.links.gm);
  await page.getByText("Your library has moved").waitFor();
  expect(await namesAt(first)).toEqual(names);
  await button(await fromMenu(page, "Library"), `Remove ${names[0]}`).click();
  await button(page, "Remove").click();
  await expect.poll(() => namesAt(first)).toEqual(names.slice(1));

  await page.goto(later.links.gm);
  await button(await fromMenu(page, "Library"), "Copy from another table").click();
  await page.getByLabel("Table", { exact: true }).selectOption("First");
  await button(page, "Copy its library").click();
  await button(page, `Add ${names[1]}`).waitFor();
  expect(await namesAt(later)).toEqual(names.slice(1));

  await page.goto(second.links.gm);
  await expect.poll(() => inBrowser()).toEqual([]);
  expect(await namesAt(second)).toEqual(names);
});

test("a roster whose answer is lost is not doubled, and a form waits for its picture", async () => {
  const room = await newRoom(site.server.url);
  const page = await site.open(room.links.gm);
  const sendRoster = () => choose(page, "Choose a roster file", "pack.csv", "name,count,hp,chp\nHound,2,9,1");
  const loseAnswer = async (route) => {
    await route.fetch({ postData: "name,count,hp,chp\nHound,2,9,1" });
    await route.abort();
  };
  await page.route(/\/roster\?/, loseAnswer, { times: 1 });
  await fromMenu(page, "Import a roster");
  await sendRoster();
  await page.getByText("it will not be imported twice").waitFor();
  await sendRoster();
  await button(page, "Done").click();
  expect(await combatantsOf(room)).toHaveLength(2);

  let release;
  const held = new Promise((resolve) => {
    release = resolve;
  });
  await page.route(/\/pictures/, (route) => held.then(() => route.continue()));
  await button(page, "Add a combatant").click();
  await choose(page, "Choose a picture", "face.png", await plainImage(40, 40).png().toBuffer());
  await page.getByLabel("Name", { exact: true }).first().pressSequentially("Vera\n");
  await page.locator("form[aria-busy=true]").waitFor();
  release();
  await expect
    .poll(async () => (await combatantsOf(room))[2])
    .toMatchObject({ name: "Vera", picture: expect.any(String) });
});

test("several creatures from Foundry are one import, and one from the library brings what the table lacks", async () => {
  const room = await newRoom(site.server.url, { ruleset: "d20" });
  const fileOf = (name, content) => ({ name, mimeType: "", buffer: Buffer.from(`\uFEFF${JSON.stringify(content)}`) });
  const weaknesses = [{ type: "cold-iron", value: 2 }];
  const pixie = fileOf(
    "pixie.json",
    npc("Thistle", [strike("Thorn", ["1d4 piercing"], ["holy"])], { attributes: { weaknesses } }),
  );
  const files = [pixie, fileOf("pack.json", [npc("Gloomhound")])];
  const materials = async () => (await room.gm.settings()).settings.materials;
  const page = await site.open(room.links.gm);

  await fromMenu(page, "Import a roster");
  await page.getByLabel("Choose a roster file").setInputFiles([pixie, fileOf("list.txt", "eggs")]);
  await page.getByText("list.txt is not a creature from Foundry").waitFor();
  await page.getByLabel("Choose a roster file").setInputFiles(files);
  await page.getByText("Added 2 combatants").waitFor();
  await button(page, "Done").click();
  await room.play({ type: "undo" });
  expect(await combatantsOf(room)).toEqual([]);
  expect(await materials()).not.toContain("holy");

  await fromMenu(page, "Library");
  await page.getByLabel("Load a file", { exact: true }).setInputFiles(files);
  await page.getByText("Loaded 2 creatures").waitFor();
  await button(page, "Close").click();
  await button(page, "Add a combatant").click();
  await button(page, "Start from the library").click();
  await button(page, "Thistle").click();
  await page.getByText(/more from .*cold iron/).waitFor({ state: "attached" });
  expect(await page.locator("[aria-invalid=true]").count()).toBe(0);
  await button(page, "Add to the board").click();
  await expect.poll(() => combatantsOf(room)).toMatchObject([{ name: "Thistle", notes: expect.any(String) }]);
  expect(await materials()).toEqual(expect.arrayContaining(["holy", "cold iron"]));
});
