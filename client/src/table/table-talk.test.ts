import { addOf, newRoom } from "@affray/server/testing/rooms";
import { plainImage } from "@affray/server/testing/uploads";
import { expect, test } from "vitest";
import {
  button,
  clickSquare,
  drag,
  enter,
  fromMenu,
  phone,
  tapSquare,
  useBrowser,
  violationsOn,
} from "../testing/browser.ts";

const site = useBrowser();
const field = (scope, label) => scope.getByLabel(label, { exact: true });
const drawn = (page, kind) => page.locator(`.drawing[data-kind=${kind}]`);
const png = async () => ({ name: "a.png", mimeType: "", buffer: await plainImage(300, 200).png().toBuffer() });

test("the table draws, writes, pins, shows and whispers, and each sees only their part", async () => {
  const room = await newRoom(site.server.url);
  const ann = await room.seat("Ann");
  await room.play({ type: "editScene", width: 10, height: 10 }, addOf("Vera", [0, 0], { controller: ann.seat }));
  const [gm, player, overlay] = await Promise.all([
    site.open(room.links.gm),
    site.open(ann.link, phone),
    site.open(room.links.overlay),
  ]);
  const kinds = async (api) =>
    Object.values((await api.state()).drawings)
      .map(({ kind }) => kind)
      .sort();

  await button(gm, "Draw and write").click();
  await button(gm, "Pen").waitFor();
  await drag(gm, [2, 2], [6, 3]);
  for (const key of ["Space", "ArrowDown", "ArrowRight", "Space"]) await gm.keyboard.press(key);
  await expect.poll(() => drawn(overlay, "stroke").count()).toBe(2);
  await button(gm, "Draw in private").click();
  await drag(gm, [2, 7], [6, 7]);
  await button(gm, "Note").click();
  await clickSquare(gm, [7, 5]);
  await gm.keyboard.type("A trap\nDC 15");
  await button(gm, "Pin").click();
  await drawn(gm, "note").waitFor();

  await button(player, "Draw and write").tap();
  await button(player, "Label").tap();
  await tapSquare(player, [4, 5]);
  await enter(player, "<b>Pit</b>");
  await expect.poll(() => drawn(gm, "label").textContent()).toBe("<b>Pit</b>");
  expect(await kinds(ann)).toEqual(["label", "stroke", "stroke"]);
  expect(await violationsOn(player)).toEqual([]);
  await button(player, "Erase").tap();
  await tapSquare(player, [4, 5]);
  await expect.poll(() => kinds(room.gm)).toEqual(["note", "stroke", "stroke", "stroke"]);

  await button(await fromMenu(gm, "Handouts"), "Show a picture or a text").click();
  await gm.keyboard.type("Letter");
  await field(gm, "Choose a picture").setInputFiles(await png());
  await field(gm, "To").selectOption("Only Ann");
  await button(gm, "Show").click();
  await player.getByRole("dialog", { name: "Letter" }).getByRole("img", { name: "Letter" }).waitFor();
  await button(gm, "Take back Letter").waitFor();
  await gm.keyboard.press("Escape");
  await room.play({ type: "show", text: "The bells ring" });
  await overlay.getByText("The bells ring").waitFor();

  await button(gm, "Roll and write in secret").click();
  await field(gm, "Whisper to").selectOption("To Ann");
  await field(gm, "Chat").focus();
  await enter(gm, "You hear it too");
  await gm.getByText("whisper to Ann").waitFor();
  expect((await ann.wholeLog()).at(-1).text).toBe("You hear it too");
  expect(JSON.stringify(await room.spectator.wholeLog())).not.toMatch(/hear it|Letter|A trap/);
});

test("a player makes and edits a character, and is called to each turn until they mute it", async () => {
  const room = await newRoom(site.server.url);
  const ann = await room.seat("Ann");
  await room.play(addOf("Hound", [9, 9]), { type: "editScene", sight: "party" });
  const gm = await site.open(room.links.gm);
  const page = await site.open(ann.link, { permissions: ["notifications"] });
  await button(page, "Make your own character").click();
  await field(page, "Name").first().pressSequentially("Vera");
  await field(page, "Choose a picture").setInputFiles(await png());
  await page.getByRole("img", { name: "The token" }).waitFor();
  await button(page, "Add to the board").click();
  await page.getByText("The GM will put it on the board.").waitFor();
  await button(gm, "Choose a square").click();
  await gm.getByRole("application", { name: "Board" }).click();
  await button(page, "Edit your character").click();
  await field(page.getByRole("dialog"), "Notes").pressSequentially("Owes Bob 5 gold");
  await button(page, "Save").click();
  await page.getByRole("region", { name: "Notes" }).getByText("Owes Bob 5 gold").waitFor();
  expect((await room.gm.wholeLog()).at(-1).text).toBe("Ann edits Vera: notes changed.");

  await page.evaluate(() => {
    window.calls = [];
    document.hasFocus = () => false;
    OscillatorNode.prototype.start = () => calls.push("tone");
    OscillatorNode.prototype.stop = () => {};
    window.Notification = class {
      static permission = "granted";
      constructor(_title, { body }) {
        calls.push(body);
      }
      close() {}
    };
  });
  const [, vera] = Object.keys((await room.gm.state()).combatants);
  await room.play({ type: "start", order: [vera, "Hound"] });
  await expect.poll(() => page.evaluate(() => calls)).toEqual(["tone", "tone", "Your turn, Vera"]);
  await field(await fromMenu(page, "Chime and notifications"), "Play a chime").uncheck();
  await room.play({ type: "endTurn" }, { type: "endTurn" });
  await expect.poll(() => page.evaluate(() => calls.slice(3))).toEqual(["Your turn, Vera"]);
});
