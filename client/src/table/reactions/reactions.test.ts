import { newRoom } from "@affray/server/testing/rooms";
import { expect, test } from "vitest";
import { button, clickSquare, isUncovered, phone, tapSquare, useBrowser, violationsOn } from "../../testing/browser.ts";
import { combatant, logLine, seatedAs } from "../../testing/tables.ts";

const site = useBrowser();
const sheet = { vitality: 40, wounds: 10, ac: 15 };
const weapons = [{ id: "w", name: "Club", profile: "14 bludgeoning", bonus: 5 }];
const shield = { id: "block", name: "Shield Block", when: "damaged", do: [{ reduce: 5 }] };
const strike = { id: "strike", name: "Reactive Strike", when: "enemy-moves", do: [{ strike: "w" }] };
const questionOn = (page) => page.getByRole("region", { name: "Reaction" });

test("a prompt is one tap, the others see whom they wait for, and a careful step asks nobody", async () => {
  const room = await newRoom(site.server.url, { ruleset: "vitality" });
  await room.play(
    { type: "editScene", width: 10, height: 10 },
    { type: "add", id: "vera", name: "Vera", side: "blue", at: [4, 5], sheet, weapons, abilities: [shield] },
    { type: "add", id: "ogre", name: "Ogre", side: "red", at: [5, 5], sheet, weapons, abilities: [strike] },
    { type: "start", order: ["ogre", "vera"] },
  );
  const seat = await seatedAs(room, "vera");
  const [player, gm, overlay] = await Promise.all([
    site.open(seat.link, phone),
    site.open(room.links.gm),
    site.open(room.links.overlay),
  ]);
  await room.play({ type: "attack", actor: "ogre", weapon: "w", target: "vera", rolls: { attack: [10] } });
  await questionOn(player).getByText("Ogre's Club would deal 14 to Vera.").waitFor();
  await questionOn(gm).getByText("Waiting for Sam").waitFor();
  await overlay.getByText("Waiting for Vera to react").waitFor();
  expect(await isUncovered(button(player, "Use Shield Block"))).toBe(true);
  expect(await violationsOn(player)).toEqual([]);
  await button(player, "Use Shield Block").tap();
  await logLine(gm, "Ogre hits Vera for 9").waitFor();

  await room.play({ type: "endTurn" });
  await button(player, /^Careful step/).tap();
  await tapSquare(player, [4, 4]);
  await button(player, "Step here").tap();
  await logLine(gm, "Vera moves 1 square, carefully").waitFor();
  await seat.command({ type: "move", actor: "vera", to: [2, 4] });
  await player.getByText("Waiting for Ogre to react.", { exact: true }).waitFor();
  await button(gm, "Let it pass").click();
  await logLine(gm, "Vera moves 2 squares").waitFor();

  await clickSquare(gm, [5, 5]);
  await button(gm.getByRole("group", { name: "Use Reactive Strike" }), "Always").click();
  await expect.poll(async () => (await combatant(room, "ogre")).abilities[0].answer).toBe("always");
});
