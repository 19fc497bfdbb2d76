import { limits } from "@affray/shared/limits";
import sharp from "sharp";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { startTestServer } from "../testing/in-process.ts";
import { addOf, granted, newRoom } from "../testing/rooms.ts";
import { fileOf, filesOf, plainImage, pointsOf, twoRooms } from "../testing/uploads.ts";

let server;
let png;
beforeAll(async () => {
  server = await startTestServer();
  png = await plainImage(200, 160).png().toBuffer();
});
afterAll(() => server.close());

async function table(options) {
  const room = await newRoom(server.url, options);
  return { ...room, files: filesOf(room.gm) };
}

function post(api, path, body, headers = {}) {
  const request = { method: "POST", body, duplex: "half" };
  return fetch(api.url + path, { ...request, headers: { authorization: `Bearer ${api.token}`, ...headers } });
}

async function redAt(blob, ...points) {
  const { data, info } = await sharp(await blob.arrayBuffer())
    .raw()
    .toBuffer({ resolveWithObject: true });
  return points.map(([x, y]) => (data[(y * info.width + x) * info.channels] > 100 ? "map" : "blank"));
}

describe("a map", () => {
  test("gives the board, walls that block, a door and a window, as one step of undo", async () => {
    const room = await table();
    const { entry } = await granted(room.files.importMap(fileOf(twoRooms({ image: png.toString("base64") }))));
    expect(entry.seq).toBe(1);
    const view = await room.gm.state();
    expect(view.board).toEqual({ width: 10, height: 8 });
    expect(view.scenes.main.image).toMatchObject({ x: 0, y: 0, width: 10, height: 8 });

    const weapons = [{ id: "gun", name: "Gun", profile: "1 DMG", range: 9 }];
    const outcomes = {};
    for (const [what, y] of Object.entries({ wall: 0, door: 2, window: 5 })) {
      await room.play(addOf(what, [4, y], { weapons }), addOf(`behind ${what}`, [6, y]));
      const shot = await room.gm.command({ type: "attack", actor: what, weapon: "gun", target: `behind ${what}` });
      const step = await room.gm.command({ type: "move", actor: what, path: [[5, y]] });
      outcomes[what] = [shot.error?.code, step.error?.code];
    }
    expect(outcomes).toEqual({
      wall: ["no-line-of-sight", "blocked"],
      door: ["no-line-of-sight", "blocked"],
      window: [undefined, "blocked"],
    });

    while ((await room.gm.command({ type: "undo" })).entry.of !== 1);
    expect((await room.gm.state()).board).toEqual({ width: 40, height: 30 });
    expect((await room.gm.walls()).walls).toEqual([]);
  });

  test.each(["png", "jpeg", "webp"])("as a plain %s is fitted to the board", async (format) => {
    const room = await table();
    const shares = [];
    const file = fileOf(await plainImage(400, 100).toFormat(format).toBuffer());
    const { notes } = await granted(room.files.importMap(file, { onProgress: (share) => shares.push(share) }));
    expect(notes[0]).toContain("Line up the grid");
    expect(shares.at(-1)).toBe(1);
    expect((await room.gm.state()).scenes.main.image).toMatchObject({ width: 40, height: 10 });
  });

  test.each(["application/x-www-form-urlencoded", "application/json", "text/plain", "nonsense", undefined])(
    "is read when sent as %s",
    async (type) => {
      const room = await table();
      const body = Buffer.from(JSON.stringify(twoRooms()));
      expect((await post(room.gm, "/map", body, type && { "content-type": type })).status).toBe(200);
    },
  );

  test("goes to the scene that is named, with its props only when asked", async () => {
    const room = await table();
    await room.play({ type: "addScene", id: "next", name: "Next" });
    const file = fileOf(twoRooms({ objects_line_of_sight: [pointsOf([1, 1], [2, 1], [2, 2])] }));
    await granted(room.files.importMap(file, { scene: "next", objects: true }));
    expect((await room.gm.walls()).walls.map(({ scene }) => scene)).toEqual(Array(7).fill("next"));
    expect((await room.spectator.walls()).walls).toEqual([]);
    expect((await room.files.importMap(file, { scene: "nowhere" })).error.code).toBe("not-found");
  });

  test("that is too big, damaged or of another kind is refused by name, and changes nothing", async () => {
    const room = await table();
    const zigzag = Array.from({ length: limits.walls + 2 }, (_, index) => ({ x: index % 2, y: index / 5_000 }));
    const huge = await plainImage(12_300, 12_300).toColourspace("b-w").png({ compressionLevel: 1 }).toBuffer();
    for (const [content, code, words] of [
      [twoRooms({ resolution: { map_size: { x: 301, y: 5 } } }), "too-large", "300 x 300"],
      [twoRooms({ line_of_sight: [zigzag] }), "too-large", "20,000 wall segments"],
      [huge, "too-large", "150 megapixels"],
      [`{"resolution":[${"0,".repeat(limits.uploadValues)}0]}`, "too-large", "1,000,000 values"],
      [twoRooms({ image: "bm90IGFuIGltYWdl" }), "invalid", '"image"'],
      [png.subarray(0, png.length - 100), "invalid", "cut short"],
      [JSON.stringify(twoRooms()).slice(0, -9), "invalid", "not valid JSON"],
      ['<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>', "invalid", "PNG, JPEG or WebP"],
      ["", "invalid", "empty"],
    ]) {
      const { error } = await room.files.importMap(fileOf(content));
      expect(error).toEqual({ code, message: expect.stringContaining(words) });
    }
    const oversize = Buffer.alloc(limits.mapBytes + 1);
    const { error } = await (await post(room.gm, "/map", oversize)).json();
    expect(error).toEqual({ code: "too-large", message: "A map may be at most 50 MB." });
    expect((await room.gm.state()).seq).toBe(0);
  });
});

describe("a roster", () => {
  const csv = "name,side,count,size,hp,chp\nVera,blue,1,,21,4\nHound,red,3,2,12,2\n";

  test("lands on free squares as one step of undo, and a repeated key adds nobody", async () => {
    const room = await table();
    await room.play(addOf("first", [13, 15]));
    const answer = await granted(room.files.importRoster(fileOf(csv), { key: "k" }));
    expect(await room.files.importRoster(fileOf(csv), { key: "k" })).toEqual(answer);
    expect((await room.files.importRoster(fileOf(`${csv}Rat,,,,1,1`), { key: "k" })).error.code).toBe("conflict");
    const names = async () => Object.values((await room.gm.state()).combatants).map(({ name }) => name);
    expect(await names()).toEqual(["first", "Vera", "Hound 1", "Hound 2", "Hound 3"]);
    await room.play({ type: "undo" });
    expect(await names()).toEqual(["first"]);
  });

  test("with a bad cell, or with no room on the board, imports nobody", async () => {
    const room = await table();
    const { error } = await room.files.importRoster(fileOf(`${csv}Rat,red,1,1,lots,1`));
    expect(error.message).toBe('Row 4, column E ("hp"): Must be a whole number, not "lots".');
    await room.play({ type: "editScene", width: 3, height: 3 });
    expect((await room.files.importRoster(fileOf(csv))).error.code).toBe("blocked");
    expect((await room.gm.state()).combatants).toEqual({});
  });

  test("can be a library file of the same game, with pictures", async () => {
    const room = await table({ ruleset: "aggravated" });
    const picture = `data:image/png;base64,${png.toString("base64")}`;
    const ghoul = {
      name: "Ghoul",
      sheet: { health: 9 },
      weapons: [{ name: "Claw", profile: "1d6 slashing" }],
      picture,
    };
    const library = { format: "affray-library", version: 1, ruleset: "aggravated", creatures: [ghoul] };
    for (const [change, words] of [
      [{ ruleset: "wawn" }, 'for the game "wawn"'],
      [{ version: 3 }, "version 3"],
      [{ format: "other" }, "not an Affray library"],
      [{ creatures: [{ ...ghoul, sheet: {} }] }, "Ghoul, Health: This is missing."],
    ]) {
      expect((await room.files.importRoster(fileOf({ ...library, ...change }))).error.message).toContain(words);
    }
    await granted(room.files.importRoster(fileOf(library)));
    const [added] = Object.values((await room.gm.state()).combatants);
    expect(added).toMatchObject({ name: "Ghoul", weapons: [{ id: "claw" }] });
    expect((await filesOf(room.spectator).image(added.picture)).type).toBe("image/webp");
  });
});

test.each(["/map", "/roster", "/pictures"])(
  "%s is the GM's alone where players do not edit, which is settled before the body comes",
  async (path) => {
    const room = await table();
    await room.play({ type: "settings", settings: { playersEdit: false } });
    const statuses = [];
    for (const api of [room.apiFor("wrong"), room.invite, room.spectator, await room.seat("Ann")]) {
      const endless = new ReadableStream({ start: (stream) => stream.enqueue(png) });
      statuses.push((await post(api, path, endless)).status);
    }
    expect(statuses).toEqual([401, 403, 403, 403]);
  },
);

describe("an image", () => {
  test("of a map reaches a player with its fogged and off-board parts blank", async () => {
    const room = await table();
    const player = filesOf(await room.seat("Ann"));
    await granted(room.files.importMap(fileOf(twoRooms({ image: png.toString("base64") }))));
    const { id } = (await room.gm.state()).scenes.main.image;
    const seenBy = async (files) => redAt(await granted(files.image(id)), [50, 20], [150, 20], [50, 150]);
    expect(await seenBy(player)).toEqual(["map", "map", "map"]);
    await room.play(
      {
        type: "fog",
        covered: true,
        boxes: [
          [
            [5, 0],
            [9, 7],
          ],
        ],
      },
      { type: "editScene", height: 6 },
    );
    expect(await seenBy(player)).toEqual(["map", "blank", "blank"]);
    expect(await seenBy(filesOf(room.spectator))).toEqual(["map", "blank", "blank"]);
    expect(await seenBy(room.files)).toEqual(["map", "map", "map"]);
  });

  test("that is not in a member's view is not there for it", async () => {
    const [room, other] = [await table(), await table()];
    const { id: picture } = await granted(room.files.uploadPicture(fileOf(png)));
    await room.play({ type: "addScene", id: "next", name: "Next" }, addOf("lurker", [0, 0], { picture, hidden: true }));
    await granted(room.files.importMap(fileOf(png), { scene: "next" }));
    const map = (await room.gm.state()).scenes.next.image.id;
    const codeFor = async (api, id) => (await filesOf(api).image(id)).error?.code;
    expect(await codeFor(room.spectator, picture)).toBe("not-found");
    expect(await codeFor(room.spectator, map)).toBe("not-found");
    expect(await codeFor(other.gm, map)).toBe("not-found");
    expect(await codeFor(room.invite, map)).toBe("forbidden");
    expect(await codeFor(room.apiFor(other.tokens.gm), map)).toBe("unauthorized");

    await room.play({ type: "reveal", target: "lurker" });
    const authorization = `Bearer ${room.tokens.spectator}`;
    const { status, headers } = await fetch(`${room.gm.url}/images/${picture}`, { headers: { authorization } });
    expect([status, headers.get("content-type"), headers.get("x-content-type-options")]).toEqual([
      200,
      "image/webp",
      "nosniff",
    ]);
  });
});
