import { addOf, granted, newRoom, wholeLog } from "@affray/server/testing/rooms";
import { expect, test } from "vitest";
import {
  button,
  clickSquare,
  drag,
  enter,
  fromMenu,
  isUncovered,
  phone,
  useBrowser,
  violationsOn,
} from "../testing/browser.ts";
import { combatant, logLine, seatedAs } from "../testing/tables.ts";

const site = useBrowser();

test("a GM prepares in the guide's order, and a player who joins afterwards finds none of the steps", async () => {
  const room = await newRoom(site.server.url);
  const gm = await site.open(room.links.gm);
  await button(gm, /^Unwatched/).waitFor();
  await button(gm, "Walls and doors").click();
  await drag(gm, [8, 2], [8, 7]);
  await logLine(gm, "The GM draws a wall").waitFor();
  await gm.keyboard.press("Escape");
  await button(gm, "Add a combatant").click();
  await gm.getByLabel("Name", { exact: true }).first().click();
  await enter(gm, "Vampire Lord");
  await logLine(gm, "Vampire Lord joins").waitFor();
  const [{ at }] = Object.values((await granted(room.gm.state())).combatants);
  await drag(gm, [at[0] + 0.5, at[1] + 0.5], [12.5, 4.5]);
  await logLine(gm, "Vampire Lord is placed at (12, 4)").waitFor();
  await button(gm, "Fog").click();
  await button(gm, "Cover all").click();
  await gm.locator('.fog:not([d=""])').waitFor();

  await button(gm, "Invite players").click();
  await button(gm, "Show invite link").click();
  const player = await site.open(await gm.getByRole("textbox", { name: "Invite link" }).inputValue());
  await button(gm, "Close").click();
  await player.getByLabel("Your name").click();
  await enter(player, "Sam");
  await button(gm, /^Watched/).click();
  await gm.getByText("This board is watched").waitFor();
  expect(await violationsOn(gm)).toEqual([]);

  await logLine(player, "prepared").waitFor();
  expect(await player.locator(".log-line").allTextContents()).toEqual(["The GM has prepared the table."]);
  const secretsOn = (page) => page.locator("[data-token], .wall:not([d=''])").count();
  expect(await secretsOn(gm)).toBe(2);
  const replay = await fromMenu(player, "Replay");
  const slider = replay.getByRole("slider");
  await slider.focus();
  for (const key of ["Home", "ArrowRight", "End"]) {
    await player.keyboard.press(key);
    await replay.locator(".board-layers").waitFor();
    expect(await secretsOn(player)).toBe(0);
    expect(await player.content()).not.toContain("Vampire");
  }
});

test("a scene being prepared outlasts a reload, and neither its tool nor its undo reaches the live one", async () => {
  const room = await newRoom(site.server.url, { sample: true });
  const sam = await seatedAs(room, "ilse");
  await room.play({ type: "addScene", id: "crypt", name: "Crypt" });
  await granted(sam.command({ type: "move", actor: "ilse", to: [7, 7] }));
  const gm = await site.open(room.links.gm, { viewport: phone.viewport });
  expect(await isUncovered(button(gm, /^Watched/))).toBe(true);
  await button(await fromMenu(gm, "Scenes"), "Bring the party to Crypt").click();
  await button(gm, "Choose where they arrive").click();
  await button(gm, /^Unwatched/).waitFor();
  await button(gm, "Go back").click();
  await button(gm, /^Watched/).waitFor();
  expect(await gm.getByRole("region", { name: "Tool" }).count()).toBe(0);
  await clickSquare(gm, [7, 7]);
  await gm.locator("[data-token=ilse] .selection-ring").waitFor();

  await button(await fromMenu(gm, "Scenes"), "Open Crypt").click();
  await gm.reload();
  await gm.getByText("Only you see this scene").waitFor();
  await gm.locator(".latest-entry").waitFor();
  await gm.keyboard.press("Control+z");
  await gm.getByText("The step to undo is in Lock Nine: Ilse moves 1 square").waitFor();
  expect((await wholeLog(room.gm)).at(-1).type).toBe("move");
  await button(gm, "Undo it there").click();
  await expect.poll(async () => (await combatant(room, "ilse")).at).toEqual([6, 7]);
  expect((await granted(sam.state())).scene).toBe("main");
});

test("arrow keys hand nobody over, and a hidden combatant is given only after a warning", async () => {
  const room = await newRoom(site.server.url);
  const ann = await room.seat("Ann");
  await room.play(addOf("Vera", [1, 1]), addOf("Lurker", [3, 3], { hidden: true }));
  const gm = await site.open(room.links.gm);
  await fromMenu(gm, "Players and links");
  await button(gm, "Give Ann a character").focus();
  for (const key of ["ArrowDown", "ArrowDown", "Enter", "ArrowDown"]) await gm.keyboard.press(key);
  await button(gm, /^Lurker/).press("Enter");
  await gm.getByText("Lurker is hidden.").waitFor();
  expect((await wholeLog(room.gm)).map(({ type }) => type)).toEqual(["add", "add"]);
  await button(gm, "Give it").click();
  await button(gm, "Take Lurker back").waitFor();
  expect((await combatant(room, "Lurker")).controller).toBe(ann.seat);
});
