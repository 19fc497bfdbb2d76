import { addOf, newRoom } from "@affray/server/testing/rooms";
import { plainImage, pointsOf, twoRooms } from "@affray/server/testing/uploads";
import { expect, test } from "vitest";
import {
  button,
  clickSquare,
  drag,
  enter,
  fromMenu,
  phone,
  screenPoint,
  useBrowser,
  violationsOn,
} from "../testing/browser.ts";
import { mapHeldAt } from "../testing/map-picture.ts";

const site = useBrowser();

test("a player on a phone explores an imported map, and the GM darkens it, lights it and locks it", async () => {
  const room = await newRoom(site.server.url);
  const image = (await plainImage(500, 400).png().toBuffer()).toString("base64");
  const map = twoRooms({ image, portals: [{ bounds: pointsOf([5, 2], [5, 3]) }] });
  map.line_of_sight.push(pointsOf([5, 5], [5, 6]));
  const gm = await site.open(room.links.gm);
  await button(gm, "Choose a map").click();
  const file = { name: "rooms.dd2vtt", mimeType: "application/json", buffer: Buffer.from(JSON.stringify(map)) };
  await gm.locator("input[type=file]").setInputFiles(file);
  await button(gm, "Done").click();
  const ann = await room.seat("Ann");
  const weapons = [{ id: "gun", name: "Gun", profile: "1 DMG", range: 9 }];
  await room.play(addOf("Ilse", [1, 2], { controller: ann.seat, weapons }), addOf("Ghoul", [8, 2], { side: "Foes" }));

  const player = await site.open(ann.link, phone);
  const tapDoor = async () => player.touchscreen.tap(...(await screenPoint(player, [5, 2.5])));
  const ghoulOn = (page) => page.locator("[data-world]").getByText("Ghoul");
  await player.locator(".shade").waitFor();
  await expect.poll(() => mapHeldAt(player, [2, 2], [7, 2])).toEqual(["map", "blank"]);
  await button(gm, "See it as the players do").click();
  await ghoulOn(gm).waitFor({ state: "detached" });
  await tapDoor();
  await button(player, "Move here").tap();
  await player.locator(".door-handle").waitFor();
  await tapDoor();
  await Promise.all([ghoulOn(player).waitFor(), ghoulOn(gm).waitFor()]);
  await expect.poll(() => mapHeldAt(player, [7, 2])).toEqual(["map"]);

  await button(gm, "Sight and light").click();
  await gm.getByLabel("Dark").click();
  await ghoulOn(player).waitFor({ state: "detached" });
  await button(gm, "Forget what was explored").click();
  await expect.poll(() => mapHeldAt(player, [7, 2])).toEqual(["blank"]);
  await clickSquare(gm, [9, 1]);
  await ghoulOn(player).waitFor();
  await gm.getByLabel("Lamp's radius").click();
  await enter(gm, "1");
  await expect.poll(async () => Object.values((await room.gm.state()).lights)).toMatchObject([{ radius: 1 }]);
  expect(await violationsOn(gm)).toEqual([]);

  await button(gm, "Walls and doors").click();
  await button(gm, "Door").click();
  await gm.getByLabel("Locked").click();
  await gm.mouse.click(...(await screenPoint(gm, [5, 2.5])));
  await button(gm, "Low").click();
  await drag(gm, [8, 2], [8, 3]);
  await expect
    .poll(async () => (await room.gm.walls()).walls.filter(({ low, locked }) => low || locked))
    .toHaveLength(2);
  await button(player, /^Gun/).tap();
  await button(player, "Next target").tap();
  await player.getByText("in cover behind a low wall").waitFor();
  await fromMenu(gm, "Difficult ground");
  await clickSquare(gm, [1, 1]);
  await expect.poll(async () => (await room.gm.state()).scenes.main.difficult).toEqual([[1, 1, 1]]);
});
