import { RoomLibrary } from "@affray/client/connection/room-library";
import sharp from "sharp";
import { afterAll, beforeAll, expect, test } from "vitest";
import { action, npc, strike } from "../../testing/foundry.ts";
import { startTestServer } from "../../testing/in-process.ts";
import { granted, newRoom } from "../../testing/rooms.ts";
import { fileOf, filesOf, plainImage } from "../../testing/uploads.ts";

let server;
beforeAll(async () => {
  server = await startTestServer();
});
afterAll(() => server.close());

const combatantsOf = async ({ gm }) => Object.values((await gm.state()).combatants);

test("a second roster numbers on from the first, and its retry adds nobody", async () => {
  const room = await newRoom(server.url);
  const send = (key) =>
    granted(filesOf(room.gm).importRoster(fileOf("name,count,hp,chp\nHound,2,9,1\nVera,1,9,1"), { key }));
  await send("first");
  const second = await send("second");
  expect(await send("second")).toEqual(second);
  expect((await combatantsOf(room)).map(({ name }) => name).join()).toBe("Hound 1,Hound 2,Vera,Hound 3,Hound 4,Vera 2");
});

test("a library gives the creatures that work at the table, and says what it left out", async () => {
  const room = await newRoom(server.url, { ruleset: "aggravated" });
  const creatures = [
    { name: "Fey", sheet: { health: 9 }, weapons: [{ name: "Thorn", profile: "1d6 piercing | starmetal" }] },
    { name: "Giant", size: 99, sheet: { health: 9 } },
    { name: "Lurker", hidden: true, sheet: { health: 9 }, picture: "data:image/png;base64,AAAA" },
  ];
  const library = { format: "affray-library", version: 1, ruleset: "aggravated", creatures };
  const { notes } = await granted(filesOf(room.gm).importRoster(fileOf(library)));
  expect(notes.map((note) => note.split(":")[0])).toEqual([
    "Skipped Giant, Size",
    "Skipped Lurker's picture",
    "Skipped Fey, Weapon 1, Profile",
  ]);
  expect(await combatantsOf(room)).toMatchObject([{ name: "Lurker", hidden: true }]);
});

test("a map that replaces another shows nothing through the old holes in the fog", async () => {
  const room = await newRoom(server.url);
  const upload = async (colour) =>
    granted(filesOf(room.gm).importMap(fileOf(await plainImage(80, 60, colour).png().toBuffer())));
  await upload("#888");
  await room.play({
    type: "fog",
    covered: true,
    boxes: [
      [
        [20, 0],
        [39, 29],
      ],
    ],
  });
  await upload("#fff");
  const copy = await granted(filesOf(room.spectator).image((await room.gm.state()).scenes.main.image.id));
  expect((await sharp(await copy.arrayBuffer()).stats()).channels[0].max).toBeLessThan(40);
});

test("a tall portrait keeps its head", async () => {
  const files = filesOf((await newRoom(server.url)).gm);
  const head = { input: await plainImage(100, 100, "#fff").png().toBuffer(), left: 0, top: 0 };
  const { id } = await granted(
    files.uploadPicture(fileOf(await plainImage(100, 300, "#000").composite([head]).png().toBuffer())),
  );
  expect((await sharp(await (await files.image(id)).arrayBuffer()).stats()).channels[0].mean).toBeGreaterThan(240);
});

test("Foundry's creatures bring what the table lacks, in the same undo and once for a retry", async () => {
  const room = await newRoom(server.url, { ruleset: "aggravated", settings: { conditions: [] } });
  const bite = strike("Bite", ["1d6 piercing", "1d4 void"], ["unholy"]);
  const file = fileOf([npc("Gloomhound", [bite, action("Brood", 1, "<p>It broods.</p>")]), npc("Gloomhound")]);
  const settings = async () => (await room.gm.settings()).settings;
  const before = await settings();
  const { entry, notes } = await granted(filesOf(room.gm).importRoster(file, { key: "k" }));
  expect(notes[0]).toContain("0 automatic, 0 partial and 1 text");
  expect(notes).toContain("The table gains 1 damage type (void) and 1 material (unholy).");
  expect((await granted(filesOf(room.gm).importRoster(file, { key: "k" }))).entry).toEqual(entry);
  expect((await combatantsOf(room)).map(({ name }) => name)).toEqual(["Gloomhound", "Gloomhound 2"]);
  await room.play({ type: "undo" });
  expect([await combatantsOf(room), await settings()]).toEqual([[], before]);

  const library = new RoomLibrary(room.gm);
  await granted(library.add(fileOf(npc("Gloomhound", [bite]))));
  expect(await settings()).toEqual(before);
  const other = await newRoom(server.url, { ruleset: "aggravated" });
  await granted(filesOf(other.gm).importRoster(await granted(library.file())));
  expect((await other.gm.settings()).settings.extraTypes).toEqual([{ name: "void", group: "energy" }]);
});

test("the first characters of a map that nobody has seen come in hidden, if anyone is watching", async () => {
  const room = await newRoom(server.url);
  await room.play({ type: "editScene", sight: "party" });
  await room.spectator.state();
  const send = () =>
    granted(filesOf(room.gm).importRoster(fileOf("name,playable,hp,chp\nVera,yes,9,1\nHound,no,9,1"), { key: "k" }));
  const answer = await send();
  expect(answer.notes.join()).toContain("Vera is hidden");
  expect((await send()).entry).toEqual(answer.entry);
  const { scenes, scene, combatants } = await room.spectator.state();
  expect([scenes[scene].explored, combatants]).toEqual([[], {}]);
});
