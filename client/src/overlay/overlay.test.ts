import { once } from "node:events";
import { createServer } from "node:http";
import { granted, newRoom } from "@affray/server/testing/rooms";
import sharp from "sharp";
import { expect, onTestFinished, test } from "vitest";
import { button, useBrowser, violationsOn } from "../testing/browser.ts";
import { seatedAs } from "../testing/tables.ts";
import { closeUp, shotOf } from "./framing.ts";
import { allPanels, parseOverlayOptions } from "./overlay-options.ts";

const site = useBrowser();
const hd = { viewport: { width: 1280, height: 720 } };
const sample = () => newRoom(site.server.url, { ruleset: "aggravated", sample: true });
const shot = {
  type: "attack",
  actor: "imani",
  weapon: "rifle",
  target: "knuckles",
  force: true,
  rolls: { attack: [12], damage: [5] },
};
const rollOn = (page) => page.getByRole("region", { name: "Latest roll" });

test("it shows the public fight on a transparent page, with no control and no token", async () => {
  const room = await sample();
  await room.play(
    { type: "hide", target: "collector" },
    { type: "start", order: ["imani", "collector", "dace"] },
    shot,
  );
  const page = await site.open(room.links.overlay, hd);
  await rollOn(page).getByText("Imani hits Knuckles for 7.").waitFor();
  await room.play({ type: "damage", target: "dace", profile: "1d6 fire", rolls: { damage: [4] } });
  await rollOn(page).getByText("Dace is hit for 4").waitFor();
  await room.play({ type: "undo" });
  await rollOn(page).getByText("Imani hits Knuckles for 7.").waitFor();

  expect(await page.getByRole("list", { name: "Party" }).locator("strong").allTextContents()).toEqual([
    "Dace",
    "Imani",
    "Pell",
  ]);
  expect(await page.locator(".overlay-order .slot-text").allTextContents()).toEqual(["Imani", "Dace"]);
  expect(await page.locator("a, button, input").count()).toBe(0);
  expect(page.url() + (await page.content())).not.toMatch(new RegExp(`${room.tokens.spectator}|Collector`));
  const pixels = await sharp(await page.screenshot({ omitBackground: true }))
    .ensureAlpha()
    .raw()
    .toBuffer();
  const alphaAt = (x, y) => pixels[(y * 1280 + x) * 4 + 3];
  expect([alphaAt(640, 200), alphaAt(1100, 600)]).toEqual([0, 255]);
  expect(await violationsOn(page)).toEqual([]);
});

test("it refuses the GM's token, and goes blank when its own is replaced", async () => {
  const room = await sample();
  const page = await site.open(room.links.gm.replace("/table/", "/overlay/"), hd);
  await page.getByText("An overlay shows only what is public").waitFor();
  expect(await page.locator("[data-token]").count()).toBe(0);
  await page.goto(room.links.overlay);
  await page.locator("[data-token=dace]").waitFor();
  await granted(room.gm.replaceLink("spectator"));
  await page.getByText("no longer works").waitFor();
  expect(await page.locator("[data-token]").count()).toBe(0);
});

test("it recovers from a restart, and from being loaded while the server is down", async () => {
  const room = await sample();
  const page = await site.open(room.links.overlay, hd);
  await page.locator("[data-token=dace]").waitFor();
  await page.evaluate(() => navigator.serviceWorker.ready);
  await site.server.stop();
  await page.getByText("Reconnecting…").waitFor();
  const late = await page.context().newPage();
  await late.goto(room.links.overlay);
  expect(await late.locator("body").innerText()).toBe("");
  await site.server.launch();
  await room.play({ type: "start" }, shot);
  for (const each of [page, late]) await rollOn(each).getByText("Imani hits Knuckles").waitFor();
  expect(await page.getByRole("status").count()).toBe(0);
});

test.each([404, 502])("it outlasts a tunnel that answers %i for a while", async (status) => {
  const room = await sample();
  let isDown = false;
  const tunnel = createServer(async ({ url, method, headers }, response) => {
    if (isDown) return response.writeHead(status).end("The tunnel is offline");
    const answer = await fetch(site.server.url + url, { method, headers: { accept: headers.accept } });
    response.writeHead(answer.status, { "content-type": answer.headers.get("content-type") });
    response.end(Buffer.from(await answer.arrayBuffer()));
  });
  await once(tunnel.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void tunnel.close());
  const page = await site.open(`http://127.0.0.1:${tunnel.address().port}/overlay/${room.id}`, hd);
  await page.evaluate(() => navigator.serviceWorker.ready);
  isDown = true;
  await page.reload();
  expect(await page.locator("body").innerText()).toBe("");
  isDown = false;
  await page.locator(".overlay").waitFor();
});

test("at 720p, the fallen keep all their numbers", async () => {
  const room = await newRoom(site.server.url, { sample: true });
  await seatedAs(room, "ilse");
  const page = await site.open(room.links.overlay, hd);
  await room.play({ type: "start" }, { type: "set", target: "ilse", pools: { hp: 1 } });
  await room.play({ type: "damage", target: "ilse", profile: "3 DMG | BLD+", rolls: { save: [1] } });
  const ilse = page.getByRole("listitem").filter({ hasText: "Down" }).last();
  await ilse.getByText(/^0\/24 · \d\/4$/).waitFor();
  const cut = (elements) =>
    elements.filter((each) => each.scrollWidth > each.clientWidth).map((each) => each.outerHTML);
  expect(await ilse.locator("span, strong, b, p").evaluateAll(cut)).toEqual([]);
});

test("it keeps asking when its page has loaded and the table cannot be reached", async () => {
  const room = await sample();
  const page = await site.open("/healthz", { ...hd, serviceWorkers: "block" });
  let refused = 0;
  await page.route("**/join", (route) => route.fulfill({ status: 502, body: `Bad gateway ${++refused}` }), {
    times: 1,
  });
  await page.goto(room.links.overlay);
  await page.locator("[data-token=dace]").waitFor();
  expect(refused).toBe(1);
});

test("the GM builds a link with a live preview, and its token stays masked", async () => {
  const room = await sample();
  const page = await site.open(room.links.gm);
  await button(page, "Menu").click();
  await button(page, "Stream overlay").click();
  const preview = page.frameLocator("iframe");
  await preview.locator("[data-token=dace]").waitFor();
  await page.getByRole("checkbox", { name: "Board" }).uncheck();
  await page.getByLabel("Theme").selectOption("light");
  await room.play(shot);
  await preview.locator(".overlay[data-theme=light] .overlay-roll").waitFor();
  expect(await preview.locator("[data-token]").count()).toBe(0);
  const link = page.getByRole("textbox", { name: "Overlay link" });
  expect(await link.inputValue()).not.toContain(room.tokens.spectator);
  expect(await violationsOn(page)).toEqual([]);
  await button(page, "Show overlay link").click();
  expect(await link.inputValue()).toBe(
    room.links.overlay.replace("#", "?panels=order,party,roll&scale=1&theme=light#"),
  );
});

test.each([
  { query: "", panels: allPanels, scale: 1, theme: "dark" },
  { query: "?panels=Roll,%20board&scale=1,5&theme=Light", panels: ["board", "roll"], scale: 1.5, theme: "light" },
  { query: "?panels=none&scale=75%25&theme=blue", panels: allPanels, scale: 0.75, theme: "dark" },
  { query: "?scale=1e9", panels: allPanels, scale: 1, theme: "dark" },
  { query: "?scale=40", panels: allPanels, scale: 3, theme: "dark" },
])("the options in '$query'", ({ query, ...options }) => {
  expect(parseOverlayOptions(query)).toEqual(options);
});

test.each([
  { turn: "a", to: undefined, sees: [[50, 40]], misses: [[0, 0]] },
  {
    turn: "a",
    to: [80, 44],
    sees: [
      [50, 40],
      [80, 44],
    ],
    misses: [[0, 0]],
  },
  {
    turn: "b",
    to: undefined,
    sees: [[0, 0]],
    misses: [
      [-2, 0],
      [50, 40],
    ],
  },
  {
    turn: null,
    to: undefined,
    sees: [
      [0, 0],
      [50, 40],
    ],
    misses: [[99, 0]],
  },
])("the board follows $turn's turn and a shot at $to", ({ turn, to, sees, misses }) => {
  const combatants = { a: { scene: "main", at: [50, 40], size: 1 }, b: { scene: "main", at: [0, 0], size: 1 } };
  const action = to && { ledger: [], cues: [{ kind: "shot", from: [50, 40], to }] };
  const { centre, zoom } = shotOf({ scene: "main", board: { width: 100, height: 100 }, turn, combatants }, action);
  const isShown = ([x, y]) =>
    (Math.abs(x + 0.5 - centre[0]) + 0.5) * zoom <= closeUp.width / 2 &&
    (Math.abs(y + 0.5 - centre[1]) + 0.5) * zoom <= closeUp.height / 2;
  expect([...sees, ...misses].filter(isShown)).toEqual(sees);
});
