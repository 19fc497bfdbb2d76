import { RoomFiles } from "@affray/client/connection/room-files";
import { granted, newRoom } from "@affray/server/testing/rooms";
import sharp from "sharp";
import { expect, test } from "vitest";
import { button, enter, fromMenu, isUncovered, phone, useBrowser } from "../testing/browser.ts";
import { logLine, seatedAs } from "../testing/tables.ts";

const site = useBrowser();
const sample = () => newRoom(site.server.url, { sample: true });

test("on a phone, an outage shows over the log's drawer, and what was opened meanwhile arrives after it", async () => {
  const room = await sample();
  const page = await site.open(room.links.gm, phone);
  await button(page, "Log and chat").tap();
  await site.server.stop();
  await page.getByLabel("Chat", { exact: true }).tap();
  await enter(page, "Anyone?");
  expect(await isUncovered(page.getByText("Connection lost. Reconnecting; 1 command"))).toBe(true);

  await button(page, "Close").tap();
  await fromMenu(page, "Replay");
  await page.getByText("The server cannot be reached. Trying again…").waitFor();
  await site.server.launch();
  await button(page, "Recap").waitFor();
  await page.getByText("Connection lost").waitFor({ state: "hidden" });
});

test("a command that is not answered is shown, and so is its refusal once its dialog has gone", async () => {
  const room = await sample();
  const page = await site.open(room.links.gm);
  await page.locator("[data-token=ilse]").waitFor();
  await button(page, "Scenes").click();
  await page.getByLabel("Name of the next scene").click();
  await page.evaluate(() => {
    const { send } = WebSocket.prototype;
    const released = new Promise((resolve) => Object.assign(window, { release: resolve }));
    WebSocket.prototype.send = function (bytes) {
      const copy = structuredClone(bytes);
      void released.then(() => send.call(this, copy));
    };
  });
  await enter(page, "Crypt");
  await page.getByText("Waiting for the server to answer 1 command").waitFor();
  await page.keyboard.press("Escape");

  const scenes = Array.from({ length: 49 }, (_, index) => ({ type: "addScene", id: `s${index}`, name: `S${index}` }));
  await room.play({ type: "batch", commands: scenes });
  await page.evaluate(() => window.release());
  await page
    .getByRole("alert")
    .getByText(/50 scenes/)
    .waitFor();
  expect(await page.getByText("Waiting for the server").count()).toBe(0);
});

test("a page, a log and a map whose fetches fail all come by themselves", async () => {
  const room = await sample();
  const picture = sharp({ create: { width: 400, height: 300, channels: 3, background: "teal" } });
  await granted(new RoomFiles(room.gm).importMap(new Blob([await picture.png().toBuffer()])));
  await room.play({ type: "chat", text: "Welcome" });
  const page = await site.open("/healthz");
  await page.route("**/table-page*.js", (route) => route.abort());
  await page.route("**/images/**", (route) => route.fulfill({ body: "<h1>Sign in to this network</h1>" }));
  await page.route("**/log?*", (route) => route.fulfill({ status: 502, body: "Bad gateway" }));
  await page.goto(room.links.spectator);
  await page.getByText("This page did not load").waitFor();
  await page.unroute("**/table-page*.js");
  await page.getByText("A picture did not arrive").waitFor();
  await page.getByRole("region", { name: "Log" }).getByText("Trying again…").waitFor();
  await page.unrouteAll();
  await page.locator(".map-picture image").first().waitFor();
  await logLine(page, "Welcome").waitFor();
  expect(await page.getByText("Trying again").count()).toBe(0);
});

test("a browser with no storage and no Intl.Segmenter plays, and keeps its seat through a reload", async () => {
  const room = await sample();
  await room.play({ type: "add", id: "stray", name: "Stray Dog", at: [5, 6], sheet: { hp: 5, chp: 1 } });
  const page = await site.open("/healthz");
  await page.addInitScript(() => {
    delete Intl.Segmenter;
    for (const name of ["localStorage", "sessionStorage"]) {
      Object.defineProperty(window, name, {
        get() {
          throw new DOMException("Access is denied.", "SecurityError");
        },
      });
    }
  });
  await page.goto("/");
  await button(page.getByRole("listitem", { name: "Crimson Blues" }), "Try a sample fight").click();
  await fromMenu(page, "Library");
  await page.getByRole("dialog", { name: /library/i }).waitFor();

  await page.goto((await seatedAs(room, "ilse")).link);
  await fromMenu(page, /^Use the .* theme/);
  await page.reload();
  await page.getByLabel("Chat").click();
  await enter(page, "Here");
  await logLine(page, "Sam Here").waitFor();
  expect(await page.locator("[data-token=stray] .initials").textContent()).toBe("SD");
});

test("a dead invitation says so before it asks for a name", async () => {
  const room = await newRoom(site.server.url, { name: "Night watch" });
  const page = await site.open(room.links.invite, phone);
  await page.getByRole("heading", { name: "You are invited to Night watch" }).waitFor();
  for (const kill of [() => room.gm.setInvitations(false), () => room.gm.replaceLink("invite")]) {
    await granted(kill());
    await page.reload();
    await page.getByRole("heading", { name: "This invitation gives no seat" }).waitFor();
    expect(await page.getByLabel("Your name").count()).toBe(0);
  }
});
