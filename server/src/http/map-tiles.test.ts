import { seededDice } from "@affray/shared/dice/seeded-dice";
import { limits } from "@affray/shared/limits";
import sharp from "sharp";
import { afterAll, beforeAll, expect, test } from "vitest";
import { startTestServer } from "../testing/in-process.ts";
import { addOf, granted, newRoom } from "../testing/rooms.ts";
import { fileOf, filesOf, twoRooms } from "../testing/uploads.ts";

let server;
beforeAll(async () => {
  server = await startTestServer();
});
afterAll(() => server.close());

/** Bright noise on the two rooms, with noise of its own east of the wall between them. */
function mapWith(secret, square = 50) {
  const [width, height] = [10 * square, 8 * square];
  const [west, east] = [seededDice(1), seededDice(secret)];
  const data = Uint8Array.from(
    { length: width * height },
    (_, at) => 150 + (at % width < width / 2 ? west : east).roll(99),
  );
  return sharp(data, { raw: { width, height, channels: 1 } })
    .png()
    .toBuffer();
}

async function tableOn(png) {
  const room = await newRoom(server.url);
  const map = twoRooms({ image: png.toString("base64") });
  map.portals[1].closed = true;
  await granted(filesOf(room.gm).importMap(fileOf(map)));
  const { id } = (await room.gm.state()).scenes.main.image;
  return { ...room, id, viewer: filesOf(room.spectator) };
}

const fog = (covered, ...corners) => ({ type: "fog", covered, ...(corners.length > 0 && { boxes: [corners] }) });
const coverings = {
  "painted fog": [fog(true, [5, 0], [9, 7])],
  "the party's sight": [{ type: "editScene", sight: "party" }, addOf("scout", [1, 1], { playable: true })],
};

test.each(Object.keys(coverings))("two maps that differ only where %s hides them send the same bytes", async (kind) => {
  const [one, other] = await Promise.all(
    [2, 3].map(async (secret) => {
      const room = await tableOn(await mapWith(secret));
      await room.play(...coverings[kind]);
      const read = async ({ url, token }, path) => {
        const answer = await fetch(`${url}/images/${room.id}${path}`, {
          headers: { authorization: `Bearer ${token}` },
        });
        return Buffer.from(await answer.arrayBuffer());
      };
      return Promise.all([read(room.spectator, "/tiles"), read(room.spectator, ""), read(room.gm, "/tiles")]);
    }),
  );
  expect(one[0].length).toBeGreaterThan(20_000);
  expect(one.map((bytes, index) => bytes.equals(other[index]))).toEqual([true, true, false]);
});

test("a viewer who takes in each answer holds just the known squares, and is sent only the tiles that change", async () => {
  const room = await tableOn(await mapWith(2, 150));
  const held = new Map();
  let cursor;
  async function catchUp() {
    const sizes = [];
    for (let more = true; more; ) {
      const answer = await granted(room.viewer.tiles(room.id, cursor));
      for (const { x, y, image } of answer.tiles) {
        if (image) held.set(`${x} ${y}`, { left: x, top: y, input: Buffer.from(await image.arrayBuffer()) });
        else held.delete(`${x} ${y}`);
      }
      ({ cursor, more } = answer);
      sizes.push(answer.tiles.filter(({ image }) => image).length);
    }
    return sizes;
  }
  async function squaresHeld() {
    const blank = sharp({ create: { width: 1_500, height: 1_200, channels: 3, background: "#000" } });
    const data = await blank
      .composite([...held.values()])
      .extractChannel(0)
      .raw()
      .toBuffer();
    const squares = Array.from({ length: 80 }, (_, at) => [at % 10, Math.floor(at / 10)]);
    return squares.filter(([x, y]) => data[(y * 150 + 75) * 1_500 + x * 150 + 75] > 100);
  }

  expect(await catchUp()).toEqual([limits.tilesAtOnce, 9 * 7 - limits.tilesAtOnce]);
  expect(await squaresHeld()).toHaveLength(80);
  expect(await catchUp()).toEqual([0]);
  await room.play(fog(true, [3, 3], [3, 3]));
  expect(await catchUp()).toEqual([4]);
  expect(await squaresHeld()).toHaveLength(79);
  await room.play(fog(true));
  await catchUp();
  expect(held.size).toBe(0);
  await room.play(fog(false, [9, 7], [9, 7]), fog(false, [0, 2], [0, 2]), { type: "undo" });
  await catchUp();
  expect(await squaresHeld()).toEqual([[9, 7]]);
});

test("tiles are refused for a map that is not the live scene's, and a cursor that is too long by name", async () => {
  const room = await tableOn(await mapWith(2));
  expect((await room.viewer.tiles(room.id, "nonsense.w")).tiles).toHaveLength(8);
  const { error } = await room.viewer.tiles(room.id, ".".repeat(limits.tileCursorLength + 1));
  expect(error.message).toContain("since");
  await room.play({ type: "editScene", image: null });
  expect((await room.viewer.tiles(room.id)).error.code).toBe("not-found");
  expect((await filesOf(room.gm).tiles("map-none")).error.code).toBe("not-found");
});
