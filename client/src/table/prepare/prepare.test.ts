import { readFile } from "node:fs/promises";
import { addOf, granted, newRoom } from "@affray/server/testing/rooms";
import { fileOf, filesOf, plainImage, twoRooms } from "@affray/server/testing/uploads";
import sharp from "sharp";
import { expect, test } from "vitest";
import {
  button,
  clickSquare,
  desktop,
  drag,
  fromMenu,
  phone,
  screenPoint,
  tapSquare,
  useBrowser,
  violationsOn,
} from "../../testing/browser.ts";
import { mapHeldAt } from "../../testing/map-picture.ts";

const site = useBrowser();
const png = await plainImage(200, 160).png().toBuffer();
const mapFile = JSON.stringify(twoRooms({ image: png.toString("base64") }));

function choose(page, label, name, content, mimeType = "") {
  return page.getByLabel(label, { exact: true }).setInputFiles({ name, mimeType, buffer: Buffer.from(content) });
}

const field = (scope, label) => scope.getByLabel(label, { exact: true });
const combatantsOf = async (api) => Object.values((await api.state()).combatants);
const wallsOf = async ({ gm }) =>
  (await gm.walls()).walls.map(({ door, parts: [{ from, to }] }) => `${door ? "door" : "wall"} ${from} ${to}`).sort();

test("a GM prepares the next scene from a map and a roster, unseen, and brings the party over", async () => {
  const room = await newRoom(site.server.url);
  const ann = await room.seat("Ann");
  await room.play(addOf("Vera", [1, 1]), { type: "set", target: "Vera", pools: { hp: 7 } });
  const page = await site.open(room.links.gm);
  const player = await site.open(ann.link, phone);
  await page.getByText("Ann has no character yet, and can make one.").waitFor();
  await button(page, "Hand one out").click();
  await button(page, "Give Ann a character").click();
  await button(page.getByRole("dialog").last(), "Vera").click();
  await button(page, "Take Vera back").waitFor();
  await button(page, "Close").click();
  expect(await button(page, "Hand one out").count()).toBe(0);
  await player
    .getByRole("region", { name: "Actions" })
    .getByText(/^HP 7\//)
    .waitFor();
  await player.locator("[data-token=Vera] .selection-ring").waitFor();

  await field(await fromMenu(page, "Scenes"), "Name of the next scene").fill("Vault");
  await button(page, "Prepare a new scene").click();

  await button(page, "Choose a map").click();
  await choose(page, "Choose a map file", "vault.dd2vtt", mapFile);
  await page.getByText("vault.dd2vtt is on the board.").waitFor();
  expect(await violationsOn(page)).toEqual([]);
  await button(page, "Done").click();

  await button(page, "Import a roster").click();
  await choose(page, "Choose a roster file", "foes.csv", "name;count;hp;chp\nHound;2;many;2");
  await page.getByText('Nothing was imported: Row 2, column C ("hp")').waitFor();
  await choose(page, "Choose a roster file", "foes.csv", "name;count;hp;chp;mood\nHound;2;12;2;foul");
  await page.getByText('Skipped column E ("mood")').waitFor();
  expect(await violationsOn(page)).toEqual([]);
  await button(page, "Done").click();

  expect(Object.keys((await ann.state()).scenes)).toEqual(["main"]);

  await button(await fromMenu(page, "Scenes"), "Open Vault").waitFor();
  expect(await violationsOn(page)).toEqual([]);
  await button(page, "Bring the party to Vault").click();
  await button(page, "Choose where they arrive").click();
  await page.getByText("Choose the square where").waitFor();
  await clickSquare(page, [2, 3]);
  await expect.poll(() => combatantsOf(ann)).toMatchObject([{ name: "Vera", at: [2, 3], pools: { hp: { value: 7 } } }]);
  const behindTheWall = (await combatantsOf(room.gm)).filter(({ name }) => name.startsWith("Hound"));
  expect(behindTheWall.map(({ name, at }) => [name, at[0] >= 5])).toEqual([
    ["Hound 1", true],
    ["Hound 2", true],
  ]);
  expect((await ann.state()).board).toEqual({ width: 10, height: 8 });
  expect((await ann.walls()).walls).toHaveLength(5);
});

test("a GM lines up a plain image, and draws, moves and erases walls by mouse and keyboard", async () => {
  const room = await newRoom(site.server.url);
  const page = await site.open(room.links.gm);
  await button(page, "Choose a map").click();
  await choose(page, "Choose a map file", "field.png", png, "image/png");
  await button(page, "Next: line up the grid").click();

  await page.getByLabel("Squares across").fill("20");
  // The image is 37.5 squares wide for now, so the handles are at (15, 11.25) and (22.5, 18.75).
  await drag(page, [22.5, 18.75], [30, 26.25]);
  await button(page, "Use this grid: 10 × 8").waitFor();
  await page.getByLabel("Squares across").fill("10");
  await button(page, "Use this grid: 10 × 8").click();
  await expect
    .poll(async () => (await room.gm.state()).scenes.main)
    .toMatchObject({ width: 10, height: 8, image: { x: 0, y: 0, width: 10, height: 8 } });

  const tool = page.getByRole("region", { name: "Tool" });
  await button(page, "Walls and doors").click();
  await drag(page, [1.1, 0.9], [5.2, 1.1]);
  await page.getByText("The GM draws a wall").first().waitFor();
  await button(tool, "Door").click();
  await drag(page, [2, 1], [3, 1]);
  await page.getByText("The GM draws a door").first().waitFor();
  expect(await wallsOf(room)).toEqual(["door 2,1 3,1", "wall 1,1 2,1", "wall 3,1 5,1"]);
  expect(await violationsOn(page)).toEqual([]);

  const [x, y] = await screenPoint(page, [4, 4]);
  await page.mouse.move(x, y);
  await page.mouse.down({ button: "right" });
  await page.mouse.move(x + 30, y);
  await page.mouse.up({ button: "right" });
  expect((await screenPoint(page, [4, 4]))[0]).toBeCloseTo(x + 30, -1);

  await button(tool, "Wall").click();
  await page.getByRole("application").focus();
  await page.mouse.move(...(await screenPoint(page, [3, 1])));
  for (const key of ["Enter", "ArrowDown", "ArrowDown", "Enter", "Escape"]) await page.keyboard.press(key);
  await button(tool, "Move").click();
  await drag(page, [5, 1], [6, 2]);
  await button(tool, "Erase").click();
  await drag(page, [0.5, 0.5], [1.5, 1.5]);
  await expect.poll(() => wallsOf(room)).toEqual(["door 2,1 3,1", "wall 3,1 3,3", "wall 3,1 6,2"]);
});

test("fog keeps the image from a player's browser, until a GM on a phone lifts it", async () => {
  const room = await newRoom(site.server.url);
  await granted(filesOf(room.gm).importMap(fileOf(mapFile)));
  await room.play({ type: "fog", covered: true });
  const [gm, player] = await Promise.all([site.open(room.links.gm, phone), site.open((await room.seat("Ann")).link)]);
  const halvesHeld = () => mapHeldAt(player, [2, 4], [7, 4]);
  await player.locator(".map-picture > g").waitFor({ state: "attached" });
  expect(await halvesHeld()).toEqual(["blank", "blank"]);

  await fromMenu(gm, "Fog");
  await button(gm, "Room").tap();
  await tapSquare(gm, [4, 4]);
  await expect.poll(halvesHeld).toEqual(["map", "blank"]);
  expect(await violationsOn(gm)).toEqual([]);
  await button(gm, "Cover all").tap();
  await expect.poll(halvesHeld).toEqual(["blank", "blank"]);
});

test("the editor of a d20 game explains and points at mistakes, and the library carries its work to another browser", async () => {
  const room = await newRoom(site.server.url, { ruleset: "vitality" });
  const page = await site.open(room.links.gm, { ...desktop, colorScheme: "dark" });
  await button(page, "Create a combatant").click();
  const form = page.getByRole("dialog");
  await field(form, "Name").first().fill("<b>Witch</b>");
  await field(form, "Played by").selectOption({ index: 1 });
  await choose(form, "Choose a picture", "face.png", png);
  await field(form, "Profile").fill("2d6 corruption");
  await form.getByText("Players do not usually have it").waitFor();
  await form.getByText("More", { exact: true }).click();
  await field(form, "Will").fill("4");
  await field(form, "Resistances").fill("fyre 5");
  await button(form, "Add to the board").click();
  await form.getByText("One field needs correcting.").waitFor();
  expect(await form.locator("mark").textContent()).toBe("fyre");
  await field(form, "Resistances").fill("fire 5; physical 10 (except silver, aspen)");
  await form.getByText("Takes 10 less from physical damage, unless it is silver or aspen.").waitFor();
  await button(form, "Add a healing item").click();
  await field(form, "Name").last().fill("Salve");
  await field(form, "Heals").fill("2d8");
  await form.getByAltText("The token").waitFor();
  expect(await violationsOn(page)).toEqual([]);
  await button(form, "Add to the board").click();

  await button(page, "Edit").click();
  await field(form, "Wounds").fill("9");
  await button(form, "Save").click();
  await button(page, "Duplicate").click();
  const witch = {
    playable: true,
    picture: expect.any(String),
    sheet: { wounds: 9, saves: { will: 4 }, resistances: ["fire 5", "physical 10 (except silver, aspen)"] },
    weapons: [{ id: "pistol", profile: "2d6 corruption" }],
    items: [{ id: "salve", amount: "2d8" }],
  };
  await expect
    .poll(() => combatantsOf(room.gm))
    .toMatchObject([
      { ...witch, name: "<b>Witch</b>" },
      { ...witch, name: "<b>Witch</b> 2" },
    ]);

  await button(await fromMenu(page, "Library"), "Keep everyone on this board").click();
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, "Save as a file").click()]);
  const library = await readFile(await download.path(), "utf8");
  const next = await newRoom(site.server.url, { ruleset: "vitality" });
  const other = await site.open(next.links.gm);
  await button(other, "Open your library").click();
  await choose(other, "Load a file", "library.json", library.replace("fire 5", "fyre 5"));
  await other.getByText("<b>Witch</b>, Resistances:").waitFor();
  await choose(other, "Load a file", "library.json", library);
  await button(other, "Replace").click();
  await button(other, "Add <b>Witch</b>").click();
  await expect.poll(() => combatantsOf(next.gm)).toMatchObject([witch]);
  expect(await violationsOn(other)).toEqual([]);
  const [{ picture }] = await combatantsOf(next.gm);
  expect((await sharp(await (await filesOf(next.gm).image(picture)).arrayBuffer()).metadata()).width).toBe(256);
});

test("settings change house numbers and conditions, and let a player add their own combatant", async () => {
  const room = await newRoom(site.server.url);
  const ann = await room.seat("Ann");
  const [page, player] = await Promise.all([site.open(room.links.gm), site.open(ann.link, phone)]);
  const form = await fromMenu(page, "Settings");
  await field(form, "Name of the table").fill("Thursdays");
  await page.keyboard.press("Escape");
  await button(page.getByRole("dialog", { name: "Discard your changes?" }), "Cancel").click();
  expect(await field(form, "Name of the table").inputValue()).toBe("Thursdays");
  await form.getByLabel("Players may add").check();
  await field(form, "Long").fill("5");
  await button(form, "Add a condition").click();
  const added = form.locator("details[open]");
  await field(added, "Name").fill("Deep Chill");
  await button(added, "Add: HP lost each turn").click();
  await field(added, "HP lost each turn").fill("1d4");
  expect(await violationsOn(page)).toEqual([]);
  await button(form, "Save").click();

  await button(player, "Add a combatant").tap();
  await field(player, "Name").first().fill("Vera");
  await button(player, "Add to the board").tap();
  await expect.poll(() => combatantsOf(room.gm)).toMatchObject([{ name: "Vera", controller: ann.seat }]);
  const { settings } = await room.gm.settings();
  expect([(await room.gm.state()).name, settings.durations.LD]).toEqual(["Thursdays", 5]);
  expect(settings.conditions.at(-1)).toMatchObject({ id: "deep-chill", tick: "1d4" });
});

test("a GM closes invitations, replaces links, removes a seat and deletes the table", async () => {
  const room = await newRoom(site.server.url);
  const [ann, bob] = [await room.seat("Ann"), await room.seat("Bob")];
  const page = await site.open(room.links.gm);
  const codeFor = async (api) => (await api.state()).error?.code;
  await (await fromMenu(page, "Players and links")).getByLabel("Invitations are open").click();
  await expect.poll(async () => (await room.gm.sharing()).invitationsOpen).toBe(false);
  const player = await site.open(ann.link);
  await button(player, "Menu").waitFor();
  await button(page, "New link for Ann").click();
  await button(page, "Make a new link").click();
  await button(page, "Show link for Ann").click();
  expect(await violationsOn(page)).toEqual([]);
  const link = await field(page, "Link for Ann").inputValue();
  const renewed = room.apiFor(link.split("#")[1]);
  await player.getByText("This link does not open a table").waitFor();
  await player.goto(link);
  await button(player, "Menu").waitFor();
  await player.goto("/");
  expect(await player.locator(".known-tables a").getAttribute("href")).toContain(renewed.token);
  await button(page, "Remove Bob's seat").click();
  await button(page, "Remove the seat").click();
  await expect
    .poll(() => Promise.all([ann, renewed, bob].map(codeFor)))
    .toEqual(["unauthorized", undefined, "unauthorized"]);

  await button(page, "Replace the GM link").click();
  await Promise.all([page.waitForEvent("load"), button(page, "Replace it").click()]);
  await fromMenu(page, "Players and links");
  expect(await codeFor(room.gm)).toBe("unauthorized");
  await button(page, "Delete the table").click();
  await button(page, "Delete for good").click();
  await page.waitForURL("/");
  expect(await codeFor(renewed)).toBe("unauthorized");
  expect(await page.evaluate(() => Object.keys(localStorage).filter((key) => key.startsWith("affray:table:")))).toEqual(
    [],
  );
});

test("a large copy lands clear of walls, the editor guards a choice of player, and a search owns up to no match", async () => {
  const room = await newRoom(site.server.url);
  const crowd = Array.from("ABCDEFGH", (name, x) => addOf(name, [x, 12]));
  await room.play(
    { type: "editScene", width: 14, height: 14 },
    { ...addOf("Ogre", [0, 0]), size: 2 },
    { type: "wall", from: [3, 0], to: [3, 9] },
    ...crowd,
  );
  const page = await site.open(room.links.gm);
  await clickSquare(page, [0, 0]);
  await button(page, "Duplicate").click();
  await page.getByRole("heading", { name: "Ogre 2" }).waitFor();
  expect((await combatantsOf(room.gm)).find(({ name }) => name === "Ogre 2").at).toEqual([0, 2]);

  await button(page, "Edit").click();
  await field(page, "Played by").selectOption({ index: 1 });
  await page.keyboard.press("Escape");
  await button(page, "Discard").click();
  await expect.poll(() => page.getByRole("dialog").count()).toBe(0);

  const library = await fromMenu(page, "Library");
  await button(library, "Keep everyone on this board").click();
  await field(library, "Find").fill("dragon");
  await library.getByRole("region", { name: "Creatures" }).getByText("None by that name.").waitFor();
});

test("the GM chooses where the first character comes in on an unseen map, and keeps the form if they do not", async () => {
  const room = await newRoom(site.server.url);
  await room.play(addOf("Hound", [9, 9]), { type: "editScene", sight: "party" });
  const page = await site.open(room.links.gm);
  await button(page, "Add a combatant").click();
  await field(page, "Name").first().pressSequentially("Vera");
  await field(page, "Played by").selectOption("Free: any player may pick it");
  await button(page, "Add to the board").click();
  await page.getByText("Place the character").waitFor();
  await page.keyboard.press("Escape");
  expect(await field(page, "Name").first().inputValue()).toBe("Vera");
  expect(Object.keys((await room.gm.state()).combatants)).toEqual(["Hound"]);
  await button(page, "Add to the board").click();
  await page.getByRole("application", { name: "Board" }).click();
  await page.getByRole("heading", { name: "Vera" }).waitFor();
  expect(Object.values((await room.gm.state()).combatants)[1]).toMatchObject({ name: "Vera", playable: true });
});
