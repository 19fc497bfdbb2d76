import { libraryFileOf } from "@affray/shared/forms/library";
import sharp from "sharp";
import { expect, onTestFinished, test } from "vitest";
import { granted, newRoom, wholeLog } from "../../../../server/src/testing/rooms.ts";
import { ServerProcess } from "../../../../server/src/testing/servers.ts";
import { fileOf, filesOf } from "../../../../server/src/testing/uploads.ts";
import { RoomLibrary } from "../../connection/room-library.ts";
import { button, fromMenu, useBrowser, violationsOn } from "../../testing/browser.ts";

const site = useBrowser();

test("the GM is warned, exports, frees the table, and imports what was dropped", async () => {
  const server = await ServerProcess.start({ env: { AFFRAY_ROOM_STORAGE_MB: "0.1" } });
  onTestFinished(() => server.stop());
  const room = await newRoom(server.url);
  const picture = sharp({ create: { width: 8, height: 8, channels: 3, background: "red" } });
  await granted(filesOf(room.gm).uploadPicture(fileOf(await picture.png().toBuffer())));
  for (let line = 0; line < 20; line++) await room.play({ type: "chat", text: "Old news. ".repeat(199) });

  const page = await site.open(room.links.gm);
  await page.getByText(/This table has used \d\d% of its storage/).waitFor();
  await button(page, "Free some").click();
  await page.getByText("of 102 KB used").waitFor();
  expect(await violationsOn(page)).toEqual([]);
  await button(page, "Drop history").click();
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, "Export first").click()]);
  await page.getByText("Exported.").waitFor();
  await button(page, "Drop for good").click();
  await page.getByText("There is no history to drop.").waitFor();
  await button(page, "Drop unused images").click();
  await button(page, "Drop for good").click();
  await page.getByText("None is unused.").waitFor();
  expect([await wholeLog(room.gm), await page.getByText("Old news.").count()]).toEqual([[], 0]);

  await page.goto(server.url);
  await button(page, "Import a table").click();
  await page.getByLabel("Exported file").setInputFiles(await download.path());
  await Promise.all([page.getByRole("progressbar", { name: "Import" }).waitFor(), button(page, "Import").click()]);
  await page.getByText("Old news.").first().waitFor();
});

test("a GM saves a table's rules, and starts another table from them", async () => {
  const room = await newRoom(site.server.url);
  const creatures = [{ name: "Hound", sheet: { hp: 12, chp: 2 } }];
  await granted(new RoomLibrary(room.gm).add(fileOf(libraryFileOf("crimson-blues", { creatures }))));
  const page = await site.open(room.links.gm);
  const [download] = await Promise.all([page.waitForEvent("download"), fromMenu(page, "Save the rules as a file")]);
  expect(download.suggestedFilename()).toMatch(/ rules\.json$/);

  await page.goto("/");
  await button(page, "Start from a rules file").click();
  await page.getByLabel("Rules file", { exact: true }).setInputFiles(await download.path());
  await button(page, "Make the table").click();
  await button(page, "Open your library").click();
  await button(page, "Add Hound").waitFor();
  expect(page.url()).not.toContain(room.id);
});
