import { granted, newRoom } from "@affray/server/testing/rooms";
import { ServerProcess } from "@affray/server/testing/servers";
import { expect, onTestFinished, test } from "vitest";
import { openFirefox, openWebKit } from "../testing/other-browsers.ts";
import { combatant } from "../testing/tables.ts";

/** Runs in the page: the middle of the first such element with these words, if nothing covers it. */
function middleOf([selector, words]) {
  for (const element of document.querySelectorAll(selector)) {
    if (!`${element.getAttribute("aria-label")} ${element.textContent}`.includes(words)) continue;
    element.scrollIntoView({ block: "nearest" });
    const { x, y, width, height } = element.getBoundingClientRect();
    const middle = [x + width / 2, y + height / 2];
    if (element.contains(document.elementFromPoint(...middle))) return middle;
  }
  return null;
}

/** Runs in the page: the middle of a square. */
function screenPointOf([x, y]) {
  const matrix = document.querySelector("[data-world][transform]").getScreenCTM();
  const point = new DOMPoint(x + 0.5, y + 0.5).matrixTransform(matrix);
  return [point.x, point.y];
}

function handsOn(browser) {
  /** Where it is, once it has stopped moving. */
  async function settled(script, argument) {
    let last;
    await expect
      .poll(
        async () => {
          const before = last;
          last = await browser.evaluate(script, argument);
          return last !== null && String(last) === String(before);
        },
        { message: `Looking for ${argument}` },
      )
      .toBe(true);
    return last;
  }
  return {
    see: (words) => expect.poll(() => browser.evaluate(() => document.body.textContent)).toMatch(words),
    click: async (words, selector = "button") => browser.press(await settled(middleOf, [selector, words])),
    square: (square) => settled(screenPointOf, square),
  };
}

test.each([
  { name: "Firefox", open: openFirefox },
  { name: "WebKit", open: openWebKit },
])("a player and then the GM play a round in $name", async ({ open }) => {
  const [server, browser] = await Promise.all([ServerProcess.start(), open()]);
  onTestFinished(() => server.stop());
  const room = await newRoom(server.url, { sample: true });
  const { see, click, square } = handsOn(browser);

  await browser.visit(room.links.invite);
  await click("", "input");
  await browser.type("Sam");
  await click("Take a seat");
  await click("Ilse", "dialog button");
  await see(/Sam plays Ilse/);
  await room.play({ type: "start", order: ["ilse", "hound-1"] });
  await see(/5 squares left/);
  await browser.press(await square([6, 7]), await square([8, 7]));
  await see(/Ilse moves 2 squares/);
  expect((await combatant(room, "ilse")).at).toEqual([8, 7]);
  await click("Battle Rifle", "[aria-label=Actions] button");
  await click("Next target");
  await see(/\d%/);
  await browser.press(await square([13, 6]));
  await see(/Ilse (hits|misses) Fen Hound/);
  await click("End turn");
  await see(/Ilse is done/);

  await browser.visit(server.operatorLink);
  await see(/Open as GM/);
  await click("Open as GM");
  for (let view = await granted(room.gm.state()); view.round < 2; view = await granted(room.gm.state())) {
    await click("End turn");
    await expect.poll(async () => (await room.gm.state()).seq).toBeGreaterThan(view.seq);
  }
  await see(/Round\s*2/i);
});
