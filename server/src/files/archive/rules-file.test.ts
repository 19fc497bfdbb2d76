import { Readable } from "node:stream";
import { importTable, RoomApi } from "@affray/client/connection/http-api";
import { RoomLibrary } from "@affray/client/connection/room-library";
import { libraryFileOf, rulesFileOf } from "@affray/shared/forms/library";
import { limits } from "@affray/shared/limits";
import { rulesets } from "@affray/shared/rulesets/index";
import { afterAll, beforeAll, expect, test } from "vitest";
import { startTestServer } from "../../testing/in-process.ts";
import { granted, newRoom } from "../../testing/rooms.ts";
import { fileOf, filesOf, plainImage } from "../../testing/uploads.ts";
import { readRulesFile } from "./rules-file.ts";

let server;
beforeAll(async () => {
  server = await startTestServer();
});
afterAll(() => server.close());

const hound = { name: "Hound", sheet: { hp: 12, chp: 2 } };
const rulesWith = (more, game = "crimson-blues") => ({ ...rulesFileOf(game, {}, {}), ...more });

async function tableFrom(file) {
  const { id, tokens } = await granted(importTable(server.url, file));
  return new RoomApi({ origin: server.url, room: id, token: tokens.gm });
}

test.each(rulesets)("a table of $id starts from another's settings and library, and nothing else", async (ruleset) => {
  const settings = { diagonals: "equal", markers: ["Muddy"], conditions: [{ id: "soaked", label: "Soaked" }] };
  const room = await newRoom(server.url, { ruleset: ruleset.id, name: "The Traitor's Ball", settings });
  const ann = await room.seat("Annabel");
  await room.play({ type: "chat", text: "The butler did it" });
  const picture = `data:image/png;base64,${(await plainImage(40, 40).png().toBuffer()).toString("base64")}`;
  const { sheet, weapon } = ruleset.typical;
  const creatures = [
    { name: "Guard", sheet, weapons: [weapon], picture },
    { name: "Wolf", sheet, picture: "icon-wolf-head" },
  ];
  const library = libraryFileOf(ruleset.id, { creatures, weapons: [weapon], abilities: [{ name: "Howl" }] });
  await granted(new RoomLibrary(room.gm).add(fileOf(library)));

  const file = await granted(room.gm.exportRules());
  const text = await file.text();
  for (const secret of [...Object.values(room.tokens), room.id, ann.token, "Annabel", "Traitor", "butler"])
    expect(text).not.toContain(secret);
  for (const api of [ann, room.spectator]) expect((await api.exportRules()).error.code).toBe("forbidden");

  const gm = await tableFrom(file);
  expect(await (await granted(gm.exportRules())).text()).toBe(text);
  expect((await gm.settings()).settings).toEqual((await room.gm.settings()).settings);
  expect([(await gm.log()).entries, (await gm.attendance()).seats]).toEqual([[], []]);
  await granted(filesOf(gm).importRoster(await granted(new RoomLibrary(gm).file())));
  const guard = Object.values((await gm.state()).combatants).find(({ name }) => name === "Guard");
  expect((await filesOf(gm).image(guard.picture)).type).toBe("image/webp");
});

test("a creature that needs the file's own damage type fights with it at the new table", async () => {
  const sheet = { hp: 20, weaknesses: ["grave rot 5"] };
  const creatures = [{ name: "Ghoul", sheet, weapons: [{ name: "Claw", profile: "1d4 grave rot" }] }];
  const file = fileOf(rulesFileOf("d20", { extraTypes: [{ name: "grave rot" }] }, { creatures }));
  const plain = await newRoom(server.url, { ruleset: "d20" });
  expect((await filesOf(plain.gm).importRoster(file)).error.message).toMatch(/^Ghoul, .* start a table from it/);

  const gm = await tableFrom(file);
  expect((await granted(filesOf(gm).importRoster(await granted(new RoomLibrary(gm).file())))).notes).toEqual([]);
  const [target] = Object.keys((await gm.state()).combatants);
  await granted(gm.command({ type: "damage", target, profile: "2 grave rot" }));
  expect((await gm.state()).combatants[target].pools.hp.value).toBe(13);
});

test.each([
  { file: rulesWith({}, "chess"), says: 'plays "chess", which this server does not have' },
  { file: rulesWith({ settings: { diagonals: "wavy" } }), says: /settings cannot be used: .*diagonals/ },
  { file: rulesWith({ creatures: [{ ...hound, picture: "data:image/png;base64,AAAA" }] }), says: "Hound's picture" },
  { file: "", says: "That file is empty" },
])("a file that is refused with $says leaves nothing behind", async ({ file, says }) => {
  const stored = async () => [await server.store.listRooms(), (await server.store.measure("none")).total];
  const before = await stored();
  expect((await importTable(server.url, fileOf(file))).error.message).toMatch(says);
  await expect.poll(stored).toEqual(before);
});

async function refusalOf(chunks) {
  try {
    for await (const _ of readRulesFile(Readable.from(chunks)));
  } catch (error) {
    return error.refusal.error;
  }
}

const heavy = Array.from({ length: 300 }, (_, index) => ({ name: `W${index}`, text: "x".repeat(60_000) }));

test.each([
  { file: JSON.stringify(rulesWith({})).slice(0, -3), code: "invalid", says: "damaged or cut short" },
  { file: rulesWith({ version: 3, novelty: 1 }), code: "invalid", says: "rules file is version 3" },
  { file: rulesWith({ settings: undefined }), code: "invalid", says: "rules file cannot be read, Settings" },
  { file: rulesWith({ creatures: [hound, { name: "Rat", sheet: 7 }] }), code: "invalid", says: "damaged: Rat, Sheet" },
  {
    file: rulesWith({ creatures: [{ ...hound, picture: `picture-${"0".repeat(32)}` }] }),
    code: "invalid",
    says: "Hound's picture is not in it",
  },
  { file: libraryFileOf("wawn", {}), code: "invalid", says: "Menu > Library" },
  { file: { name: "Goblin", type: "npc" }, code: "invalid", says: "neither a table's export nor a rules file" },
  { file: rulesWith({ settings: { markers: "x".repeat(limits.settingsBytes) } }), code: "too-large", says: "1 MB" },
  { file: rulesWith({ weapons: heavy }), code: "too-large", says: "16 MB" },
])("a file is refused as $code, with $says", async ({ file, code, says }) => {
  expect(await refusalOf([Buffer.from(await fileOf(file).bytes())])).toEqual({
    code,
    message: expect.stringContaining(says),
  });
});

test("a file with no end is refused at the limit", async () => {
  const spaces = Buffer.alloc(2 ** 20, " ");
  function* endless() {
    for (;;) yield spaces;
  }
  expect((await refusalOf(endless())).message).toBe("A rules file may be at most 150 MB.");
});

test("at a table, a rules file serves as a library or a roster, and an export is told where it goes", async () => {
  const { gm } = await newRoom(server.url);
  const rules = fileOf(rulesWith({ settings: { diagonals: "equal" }, creatures: [hound] }));
  const exported = await granted(gm.exportTable());
  for (const load of [(file) => new RoomLibrary(gm).add(file), (file) => filesOf(gm).importRoster(file)]) {
    expect((await granted(load(rules))).notes).toEqual([expect.stringContaining("its settings were left out")]);
    expect((await load(exported)).error.message).toContain("Import a table, on the front page");
    expect((await load(fileOf(rulesWith({}, "wawn")))).error.message).toContain('rules file is for the game "wawn"');
  }
  expect((await new RoomLibrary(gm).read()).creatures).toMatchObject([hound]);
  expect(Object.values((await gm.state()).combatants)).toMatchObject([{ name: "Hound" }]);
  expect((await gm.settings()).settings.diagonals).toBe("alternating");
});
