import { granted, newRoom } from "@affray/server/testing/rooms";
import { filesOf } from "@affray/server/testing/uploads";
import { expect, test } from "vitest";
import { button, clickSquare, isUncovered, phone, tapSquare, useBrowser, violationsOn } from "../testing/browser.ts";
import { addAbility, field, group, pick, typeIn, wordsOf } from "../testing/forms.ts";
import { combatant, logLine, seatedAs } from "../testing/tables.ts";

const site = useBrowser();

test("a GM builds spells and a grab in the form, and a player casts and escapes on a phone", async () => {
  const room = await newRoom(site.server.url, { ruleset: "vitality" });
  const sheet = { vitality: 200, wounds: 10 };
  const cantrips = Array.from({ length: 10 }, (_, index) => ({
    id: `c${index}`,
    name: `Small wonder ${index}`,
    actions: 0,
  }));
  const abilities = [...cantrips, { id: "nose", name: "Keen nose", passive: true, text: "Smells cheese." }];
  const weapons = [{ id: "fist", name: "Fist", profile: "1 bludgeoning" }];
  await room.play(
    { type: "add", id: "wizard", name: "Wizard", at: [5, 5], sheet, abilities },
    { type: "add", id: "zombie", name: "Zombie", side: "Undead", at: [6, 5], sheet, weapons },
  );
  const gm = await site.open(room.links.gm);
  const form = gm.getByRole("dialog").first();

  await clickSquare(gm, [5, 5]);
  await button(gm, "Edit").click();
  const blast = await addAbility(form, "A blast with a save");
  await typeIn(blast, { Damage: "2d6 fier" });
  await button(form, "Save").click();
  await expect.poll(() => field(blast, "Damage").evaluate((box) => box === document.activeElement)).toBe(true);
  await typeIn(blast, { Damage: "2d6 fire" });
  await addAbility(form, "Darts that never miss");
  await typeIn(group(form, "resource 1"), { Name: "Anima", Max: 1 });
  expect(await wordsOf(group(form, "Fireball"))).toMatch(/Spends 1 from Anima.*Reflex save against 2d6\s+fire/);
  expect(await violationsOn(gm)).toEqual([]);
  await button(form, "Keep Fireball in the library").click();
  await form.getByText("Fireball is in your library.").waitFor();
  await button(form, "Save").click();
  await logLine(gm, /Wizard/).waitFor();
  await form.waitFor({ state: "hidden" });

  await clickSquare(gm, [6, 5]);
  await button(gm, "Edit").click();
  await form.locator("summary", { hasText: /^More/ }).click();
  await typeIn(form, { Immunities: "fightened" });
  await form.getByText('the nearest is "frightened"').waitFor();
  await button(form, "Costs and effects").click();
  await button(form, "Add: On a hit").click();
  await pick(form, "Add a step", "Give a condition");
  await typeIn(form, { Give: "Grabbed" });
  const trip = await addAbility(form, "Nothing: a blank ability");
  await typeIn(trip, { Name: "Trip" });
  await button(trip, "Add: Only if").click();
  await pick(trip, "Add a test", "The user has just hit");
  await pick(group(trip, "Does"), "Add a step", "Roll against a save");
  await typeIn(trip, { "The user's bonus": 6, Against: "Reflex" });
  await pick(group(trip, "On a success"), "Add a step", "Give a condition");
  await typeIn(trip, { Give: "Prone" });
  expect(await wordsOf(trip)).toMatch(/just hit the target with Fist.*check at \+6 against its Reflex.*gains Prone/);
  await button(form, "Save").click();
  await form.waitFor({ state: "hidden" });

  await room.play(
    { type: "start", order: ["zombie", "wizard"] },
    { type: "attack", actor: "zombie", weapon: "fist", target: "wizard", rolls: { attack: [12] } },
    { type: "endTurn" },
  );
  const player = await site.open((await seatedAs(room, "wizard")).link, phone);
  const bar = player.getByRole("region", { name: "Actions" });
  await button(bar, /^Escape/).tap();
  await logLine(gm, /free.*Grabbed/).waitFor();
  for (const action of await bar.locator(".action").all()) expect(await isUncovered(action)).toBe(true);
  expect(await violationsOn(player)).toEqual([]);

  await button(bar, /^Missiles 2 actions ?1 left/).tap();
  for (const _ of [1, 2]) {
    await tapSquare(player, [6, 5]);
    await player.getByRole("region", { name: "Odds" }).getByText("Mean").waitFor();
    await button(player, "Add this target").tap();
  }
  await button(player, "Use on 2 targets").tap();
  await logLine(gm, "Wizard uses Missiles on Zombie").waitFor();
  await expect.poll(() => button(bar, /^Fireball/).getAttribute("title")).toBe("Wizard has no Anima left.");

  expect(await button(bar, /Keen nose|Small wonder 9/).count()).toBe(0);
  await button(bar, /^All abilities 2 more/).tap();
  const list = player.getByRole("dialog", { name: "Wizard's abilities" });
  await list.getByLabel("Find by name or tag").pressSequentially("WONDER 9");
  await expect.poll(() => list.getByRole("listitem").count()).toBe(1);
  expect(await violationsOn(player)).toEqual([]);
  await button(list, "Use Small wonder 9").tap();
  await button(player, "Use").tap();
  await logLine(gm, "Wizard uses Small wonder 9").waitFor();

  await button(gm, "Raise Anima").click();
  await expect.poll(async () => (await combatant(room, "wizard")).resources["spell-slots"].value).toBe(1);

  await granted(filesOf(room.gm).importRoster(new Blob(["name,vitality,wounds,abilities\nImp,5,5,fireball"])));
  expect(Object.values((await room.gm.state()).combatants).at(-1)).toMatchObject({
    abilities: [{ name: "Fireball" }],
    resources: { "spell-slots": { name: "Anima", value: 1 } },
  });
});
