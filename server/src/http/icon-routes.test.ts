import { RoomLibrary } from "@affray/client/connection/room-library";
import { libraryFileOf } from "@affray/shared/forms/library";
import { iconIn, pictureOfIcon } from "@affray/shared/protocol/icons";
import { rulesets } from "@affray/shared/rulesets/index";
import { afterAll, beforeAll, expect, test } from "vitest";
import { startTestServer } from "../testing/in-process.ts";
import { granted, newRoom } from "../testing/rooms.ts";
import { fileOf } from "../testing/uploads.ts";

let server;
beforeAll(async () => {
  server = await startTestServer();
});
afterAll(() => server.close());

const get = (path) => fetch(server.url + path);

test("every listed icon can be a picture, and every sample's combatant has one of them", async () => {
  const names = await (await get("/icons")).json();
  expect(names.length).toBeGreaterThan(4000);
  expect(names.map((name) => iconIn(pictureOfIcon(name)))).toEqual(names);
  const adds = rulesets.flatMap(({ sample }) => sample.commands.filter(({ type }) => type === "add"));
  expect(adds.filter(({ picture }) => !names.includes(iconIn(picture))).map(({ name }) => name)).toEqual([]);
});

test.each(["wolf-head", "sattelite"])("%s is an image", async (name) => {
  const answer = await get(`/icons/${name}.svg`);
  expect(answer.headers.get("content-type")).toContain("image/svg+xml");
  expect(await answer.text()).toMatch(/^<svg [^>]*viewBox="0 0 512 512"[^>]*>.*<path .*<\/svg>$/s);
});

test.each(["no-such-thing", "constructor", "__proto__", "..%2Finfo"])("%s is no icon", async (name) => {
  expect((await get(`/icons/${name}.svg`)).status).toBe(404);
});

test("a library keeps an icon, and so does its copy", async () => {
  const wolf = { name: "Wolf", sheet: { hp: 12, chp: 2 }, picture: "icon-wolf-head" };
  const [first, second] = [await newRoom(server.url), await newRoom(server.url)];
  await granted(new RoomLibrary(first.gm).add(fileOf(libraryFileOf("crimson-blues", { creatures: [wolf] }))));
  await granted(new RoomLibrary(second.gm).copyFrom(first.gm));
  expect((await new RoomLibrary(second.gm).read()).creatures).toMatchObject([wolf]);
});
