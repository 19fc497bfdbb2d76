import { RoomStorage } from "@affray/client/connection/room-storage";
import sharp from "sharp";
import { expect, onTestFinished, test } from "vitest";
import { startTestServer } from "../testing/in-process.ts";
import { addOf, granted, newRoom } from "../testing/rooms.ts";
import { fileOf, filesOf, plainImage } from "../testing/uploads.ts";

const pngOf = async (width, height) => fileOf(await plainImage(width, height).png().toBuffer());
const whoFetches = (id, ...apis) => Promise.all(apis.map(async (api) => !(await filesOf(api).image(id)).error));

async function table(settings) {
  const server = await startTestServer(settings);
  onTestFinished(() => server.close());
  const room = await newRoom(server.url);
  return { room, ann: await room.seat("Ann"), bob: await room.seat("Bob") };
}

test("a handout's picture is whole, is fetched only by those who are shown it, and is not unused", async () => {
  const { room, ann, bob } = await table();
  const { id } = await granted(filesOf(room.gm).uploadHandout(await pngOf(600, 300)));
  const viewers = [ann, bob, room.spectator];
  expect((await filesOf(ann).uploadHandout(await pngOf(9, 9))).error.code).toBe("forbidden");
  expect(await whoFetches(id, ...viewers)).toEqual([false, false, false]);
  const { changes } = await room.play({ type: "show", image: id, to: ann.seat });
  await granted(new RoomStorage(room.gm).dropUnusedImages());
  expect(await whoFetches(id, ...viewers)).toEqual([true, false, false]);
  expect(await sharp(await (await filesOf(ann).image(id)).bytes()).metadata()).toMatchObject({
    width: 600,
    height: 300,
  });
  await room.play({ type: "removeHandout", handout: changes[0].id });
  expect(await whoFetches(id, ...viewers)).toEqual([false, false, false]);
});

test("a player uploads a picture of their own while the table allows it", async () => {
  const { room, ann, bob } = await table();
  await room.play(addOf("a", [0, 0], { controller: ann.seat }));
  const { id } = await granted(filesOf(ann).uploadPicture(await pngOf(40, 40)));
  expect(await whoFetches(id, ann, bob)).toEqual([true, false]);
  await granted(ann.command({ type: "edit", target: "a", picture: id }));
  expect(await whoFetches(id, ann, bob)).toEqual([true, true]);
  await room.play({ type: "settings", settings: { playersEdit: false } });
  for (const api of [ann, room.spectator])
    expect((await filesOf(api).uploadPicture(await pngOf(40, 40))).error.code).toBe("forbidden");
});
