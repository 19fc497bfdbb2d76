import { newRoom, wholeLog } from "@affray/server/testing/rooms";
import { expect, test } from "vitest";
import { button, clickSquare, useBrowser } from "../../testing/browser.ts";
import { combatant, logLine, seatedAs } from "../../testing/tables.ts";

const site = useBrowser();
const sheetOf = (page) => page.getByRole("region", { name: "Sheet", exact: true });
const box = (page, name) => page.getByRole("spinbutton", { name, exact: true });
const add = (id, at, sheet, more) => ({ type: "add", id, name: id, at, sheet, ...more });

async function retype(page, name, text, key = "Enter") {
  await box(page, name).click();
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.type(text);
  await page.keyboard.press(key);
}

test("one edit, or one double click, is one command; the menu rests the party", async () => {
  const room = await newRoom(site.server.url);
  const bleeding = { type: "condition", target: "Ada", name: "bleeding" };
  const { seq } = await room.play(
    add("Ada", [3, 3], { hp: 24, chp: 5 }, { playable: true }),
    add("Truck", [6, 3], { res: 40, vehicle: {} }),
    { type: "damage", at: [10, 8], profile: "NDM | AOE-CR/LD (SMK)" },
    bleeding,
    bleeding,
  );
  const page = await site.open(room.links.gm);
  const done = async () => (await wholeLog(room.gm)).slice(seq).map(({ type }) => type);

  await clickSquare(page, [3, 3]);
  await retype(page, "HP", "15");
  await logLine(page, "The GM corrects Ada").waitFor();
  await room.play({ type: "undo" });
  await expect.poll(() => box(page, "HP").inputValue()).toBe("24");
  for (const [text, key] of [
    ["9", "Escape"],
    ["2.5", "Tab"],
  ]) {
    await retype(page, "HP", text, key);
    await expect.poll(() => box(page, "HP").inputValue()).toBe("24");
  }
  await button(page, "Remove Bleeding").dblclick();
  await button(page, "Lower HP").dblclick();
  await sheetOf(page).getByText("22 / 24").waitFor();
  expect((await combatant(room, "Ada")).conditions.bleeding.stacks).toBe(1);

  await clickSquare(page, [6, 3]);
  await retype(page, "RES", "30", "Tab");
  await sheetOf(page).getByText("30 / 40").waitFor();

  await clickSquare(page, [10, 8]);
  await retype(page, "Rounds left", "10");
  await sheetOf(page).getByText("10 rounds left").waitFor();
  await retype(page, "Rounds left", "05");
  await sheetOf(page).getByText("5 rounds left").waitFor();
  expect(await done()).toEqual(["set", "undo", "condition", "set", "set", "set", "editCloud", "editCloud"]);

  await button(page, "Menu").click();
  await button(page, "Rest the party").click();
  await page.getByLabel("Length").selectOption("long");
  await button(page.getByRole("dialog"), "Rest").click();
  await logLine(page, "The party takes a long rest").waitFor();
  expect(await combatant(room, "Truck")).toMatchObject({ status: "up", pools: { res: { value: 30 } } });
});

test("the sheet keeps silent damage secret, and asks before it shows it", async () => {
  const room = await newRoom(site.server.url, { ruleset: "wawn" });
  await room.play(add("Vi", [3, 3], { health: 20 }, { hidden: true }));
  const seat = await seatedAs(room, "Vi");
  await room.play(
    { type: "damage", target: "Vi", profile: "8 cold + 1 persistent fire | silent" },
    { type: "start", order: ["Vi"] },
  );
  const page = await site.open(room.links.gm);
  const seems = async () => (await seat.state()).combatants.Vi.pools.health.value;

  await button(page, "Raise Health").click();
  await sheetOf(page).getByText("True 12 / 20, seems 20 / 20").waitFor();
  await button(page, "Reveal").click();
  await button(page, "Hide").waitFor();
  await logLine(page, "The fight begins").getByText("partly secret").waitFor();
  for (const fell of [() => button(page, "Down").click(), () => retype(page, "Health", "-10")]) {
    await fell();
    await button(page.getByRole("dialog", { name: "Show Vi's silent damage?" }), "Cancel").click();
  }
  expect([await box(page, "Health").inputValue(), await seems()]).toEqual(["12", 20]);

  await button(page, "Tell of silent damage").click();
  await button(page, "Show it").click();
  await expect.poll(seems).toBe(12);
});
