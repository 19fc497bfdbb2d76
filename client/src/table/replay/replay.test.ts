import { readFileSync } from "node:fs";
import { newRoom } from "@affray/server/testing/rooms";
import { ServerProcess } from "@affray/server/testing/servers";
import { expect, onTestFinished, test } from "vitest";
import { button, phone, useBrowser, violationsOn } from "../../testing/browser.ts";

const site = useBrowser();

/** The Collector is hidden until the end, and one shot is taken back. */
async function foughtRoom() {
  const room = await newRoom(site.server.url, { ruleset: "aggravated", sample: true, name: "Platform *Four*" });
  const ann = await room.seat("Ann");
  const shot = (damage) => ({
    type: "attack",
    actor: "imani",
    weapon: "rifle",
    target: "knuckles",
    rolls: { attack: [12], damage: [damage] },
  });
  await room.play(
    { type: "assign", target: "imani", controller: ann.seat },
    { type: "hide", target: "collector" },
    { type: "start", order: ["imani"] },
    shot(1),
    { type: "undo" },
    shot(8),
    { type: "chat", text: "The ambush is next", secret: true },
    { type: "endTurn" },
    shot(7),
    { type: "reveal", target: "collector" },
    { type: "finish" },
  );
  return { room, ann };
}

async function choose(page, item) {
  await button(page, "Menu").click();
  await button(page, item).click();
  return page.getByRole("dialog", { name: "Replay and recap" });
}

async function downloadBy(page, act) {
  const [download] = await Promise.all([page.waitForEvent("download"), act()]);
  return { name: download.suggestedFilename(), buffer: readFileSync(await download.path()) };
}

test("a player steps through a fight, and sees only what they saw then", async () => {
  const { ann } = await foughtRoom();
  const page = await site.open(ann.link, phone);
  const replay = await choose(page, "Replay");
  const frames = [];
  for (let place = 1; place <= 8; place++) {
    await button(replay, "Next entry").click();
    await replay.getByText(`${place} of 8`).waitFor();
    frames.push({
      line: await replay.locator(".log-line").innerText(),
      knuckles: await replay.locator("[data-token=knuckles]").getAttribute("data-status"),
      collectors: await replay.locator("[data-token=collector]").count(),
    });
  }
  expect(frames.map(({ collectors }) => collectors)).toEqual([0, 0, 0, 0, 0, 0, 1, 1]);
  expect(frames.findIndex(({ knuckles }) => knuckles !== "up")).toBe(5);
  expect(frames[1].line).toMatch(/for 3\.\s*undone/);
  expect(JSON.stringify(frames)).not.toContain("ambush");

  await replay.locator("[data-token=imani] image").waitFor();
  for (let back = 0; back < 2; back++) await replay.getByRole("slider").press("ArrowLeft");
  await replay.getByText("d10 [7 entered]").waitFor();
  expect(await violationsOn(page)).toEqual([]);
  for (const speed of [1, 2]) await button(replay, `Speed ${speed}×`).click();
  await button(replay, "Play").click();
  await replay.getByText("8 of 8").waitFor();
  await button(replay, "Play").waitFor();
});

test("the recap charts the fight, leads to each fall, and saves as Markdown", async () => {
  const { room } = await foughtRoom();
  const page = await site.open(room.links.spectator);
  const recap = await choose(page, "Recap");
  const imani = recap.getByRole("row", { name: /^Imani/ });
  await imani.waitFor();
  expect(await imani.getByRole("cell").allTextContents()).toEqual(["", "19", "0", "0", "0", "1"]);
  expect(await imani.locator(".recap-bar").evaluateAll((bars) => bars.map(({ style }) => style.width))).toEqual([
    "100%",
    "0%",
  ]);
  expect(await violationsOn(page)).toEqual([]);
  const { buffer } = await downloadBy(page, () => button(recap, "Save as Markdown").click());
  expect(buffer.toString()).toMatch(/^# Platform \\\*Four\\\*: Fight 1, 2 rounds\n.*\| Imani \| 19 \| 0 \|/s);
  await button(recap, "Round 2: Imani killed Knuckles (Hunting Rifle)").click();
  await recap.getByText("6 of 8").waitFor();
});

test("the GM's recap is the players' version until asked, and comes by itself after an outage", async () => {
  const { room } = await foughtRoom();
  await room.play(
    { type: "start", order: ["imani"] },
    { type: "hide", target: "collector" },
    { type: "damage", target: "collector", profile: "3 fire" },
  );
  const page = await site.open(room.links.gm);
  await page.route("**/opening*", (route) => route.abort());
  const recap = await choose(page, "Recap");
  await recap.getByText("Trying again…").waitFor();
  await page.unroute("**/opening*");
  const saved = async () => String((await downloadBy(page, () => button(recap, "Save as Markdown").click())).buffer);
  expect(await saved()).toMatch(/Fight 2.*Nobody was hurt/s);
  await recap.getByLabel("Include what players did not see").check();
  await recap.getByRole("row", { name: /Collector/ }).waitFor();
  expect(await saved()).toContain("Collector");
  expect(await violationsOn(page)).toEqual([]);
});

test("the GM exports from the menu and imports on the front page of a server that asks for its key", async () => {
  const { room } = await foughtRoom();
  const page = await site.open(room.links.gm);
  const { name, buffer } = await downloadBy(page, () => choose(page, "Export this table"));
  expect(name).toMatch(/^Platform .Four.\.affray$/);
  const keyed = await ServerProcess.start({ env: { AFFRAY_CREATE_KEY: "open-sesame" } });
  onTestFinished(() => keyed.stop());
  async function enterKey(key, action) {
    await page.getByLabel("Operator's key").fill(key);
    await button(page, action).click();
  }
  await page.goto(keyed.url);
  await button(page.getByRole("listitem", { name: "Secret Wars" }), "New table").click();
  await enterKey("open-barley", "Make the table");
  await page.getByText("That is not this server's key.").waitFor();
  await enterKey(" open-sesame ", "Make the table");
  await page.getByRole("heading", { name: "Secret Wars table" }).waitFor();

  await page.goto(keyed.url);
  await button(page, "Import a table").click();
  async function offer(bytes) {
    await page.getByLabel("Exported file").setInputFiles({ name, mimeType: "", buffer: bytes });
    await button(page, "Import").click();
  }
  await offer(buffer.subarray(0, -9));
  await enterKey("open-sesame", "Import");
  await page.getByText("The file is damaged: it is cut short.").waitFor();
  expect(await violationsOn(page)).toEqual([]);
  await offer(buffer);
  await page.getByText("The ambush is next").first().waitFor();
  expect(page.url()).toMatch(new RegExp(`/table/(?!${room.id})\\w+$`));
});
