import { importTable, RoomApi } from "@affray/client/connection/http-api";
import { RoomLibrary } from "@affray/client/connection/room-library";
import { RoomStorage } from "@affray/client/connection/room-storage";
import { libraryFileOf } from "@affray/shared/forms/library";
import { limits } from "@affray/shared/limits";
import { afterAll, beforeAll, expect, test } from "vitest";
import { linesIn, sealed } from "../testing/archives.ts";
import { startTestServer } from "../testing/in-process.ts";
import { granted, newRoom } from "../testing/rooms.ts";
import { fileOf, filesOf, plainImage } from "../testing/uploads.ts";

let server;
beforeAll(async () => {
  server = await startTestServer();
});
afterAll(() => server.close());

const hound = { name: "Hound", sheet: { hp: 12, chp: 2 }, weapons: [], items: [] };
const carbine = { name: "Carbine", profile: "2d6 DMG", range: "AR" };
const fileWith = (contents) => fileOf(libraryFileOf("crimson-blues", contents));

async function stockedRoom() {
  const room = await newRoom(server.url);
  const library = new RoomLibrary(room.gm);
  const picture = `data:image/png;base64,${(await plainImage(40, 40).png().toBuffer()).toString("base64")}`;
  await granted(library.add(fileWith({ creatures: [{ ...hound, picture }], weapons: [carbine] })));
  return { room, library, kept: await granted(library.read()) };
}

test("the library is the GM's alone, and is in no log", async () => {
  const { room, kept } = await stockedRoom();
  expect(kept).toMatchObject({ creatures: [{ name: "Hound" }], weapons: [carbine], abilities: [] });
  expect((await room.gm.log()).entries).toEqual([]);
  for (const api of [await room.seat("Ann"), room.spectator]) {
    const library = new RoomLibrary(api);
    const answers = [library.read(), library.file(), library.add(fileWith({})), library.remove("weapons", 0, 1)];
    expect((await Promise.all(answers)).map(({ error }) => error.code)).toEqual(Array(4).fill("forbidden"));
    expect((await filesOf(api).image(kept.creatures[0].picture)).error.code).toBe("not-found");
  }
});

test("one that has grown past the values that a roster may hold can be saved and loaded again", async () => {
  const [library, copy] = [await newRoom(server.url), await newRoom(server.url)].map(({ gm }) => new RoomLibrary(gm));
  const notes = ",".repeat(limits.noteLength);
  const half = Math.ceil(limits.uploadValues / notes.length / 2) + 1;
  for (const pack of ["A", "B"]) {
    const creatures = Array.from({ length: half }, (_, index) => ({ ...hound, name: `${pack} ${index}`, notes }));
    await granted(library.add(fileWith({ creatures })));
  }
  expect(await copy.add(await granted(library.file()))).toMatchObject({ creatures: 2 * half, notes: [] });
});

test("it outlasts dropped history and unused images, and travels in an export or by a copy", async () => {
  const { room, library, kept } = await stockedRoom();
  await room.play({ type: "chat", text: "Hello" });
  await granted(new RoomStorage(room.gm).dropHistory());
  expect((await new RoomStorage(room.gm).dropUnusedImages()).images).toBeGreaterThan(0);
  const exported = await granted(room.gm.exportTable());
  const { id, tokens } = await granted(importTable(server.url, exported));
  const other = await newRoom(server.url);
  await granted(new RoomLibrary(other.gm).copyFrom(room.gm));
  for (const api of [room.gm, new RoomApi({ origin: server.url, room: id, token: tokens.gm }), other.gm]) {
    expect(await new RoomLibrary(api).read()).toEqual(kept);
    expect((await filesOf(api).image(kept.creatures[0].picture)).type).toBe("image/webp");
  }
  await granted(library.add(await granted(library.file())));
  expect((await library.read()).creatures).toEqual(kept.creatures);

  const lines = linesIn(await exported.bytes());
  lines.find((line) => line.library).library.creatures[0].sheet = 7;
  expect((await importTable(server.url, fileOf(await sealed(lines)))).error.message).toContain("library, Hound, Sheet");
});

test("changes made at once are all kept, and a stale or doubtful one is refused", async () => {
  const { room, library, kept } = await stockedRoom();
  const stronger = fileWith({ creatures: [{ ...hound, sheet: { hp: 20, chp: 2 } }] });
  expect((await library.add(stronger)).error).toMatchObject({
    code: "conflict",
    message: expect.stringContaining("Hound"),
  });
  await Promise.all([
    library.add(stronger, { namesakes: "replace" }),
    library.add(fileWith({ abilities: [{ name: "Howl" }] })),
  ]);
  expect((await library.remove("weapons", 0, kept.revision)).error.code).toBe("conflict");
  expect((await library.remove("weapons", 1, kept.revision + 2)).error.code).toBe("not-found");
  await granted(library.remove("weapons", 0, kept.revision + 2));
  expect(await library.read()).toMatchObject({
    creatures: [{ sheet: { hp: 20 } }],
    weapons: [],
    abilities: [{ name: "Howl" }],
  });
  expect((await new RoomStorage(room.gm).read()).unusedImages.count).toBe(1);

  const stray = { ...hound, name: "Rat", picture: `picture-${"0".repeat(32)}` };
  expect((await library.add(fileWith({ creatures: [stray] }))).notes).toEqual([
    "Skipped Rat's picture: This table has no such image.",
  ]);
});

test.each([
  { count: limits.libraryEntries, text: "", says: "2,000 creatures" },
  { count: 300, text: "x".repeat(60_000), says: "16 MB" },
])("a library past $says is refused, and stays as it was", async ({ count, text, says }) => {
  const { library, kept } = await stockedRoom();
  const weapons = Array.from({ length: count }, (_, index) => ({ name: `W${index}`, text }));
  expect((await library.add(fileWith({ weapons }))).error.message).toContain(says);
  expect(await library.read()).toEqual(kept);
});
