import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { brotliDecompressSync } from "node:zlib";
import { importTable, RoomApi } from "@affray/client/connection/http-api";
import { seededDice } from "@affray/shared/dice/seeded-dice";
import { rulesets } from "@affray/shared/rulesets/index";
import { randomCommand } from "@affray/shared/testing/random-fight";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { RedisProcess } from "../testing/redis.ts";
import { granted, newRoom } from "../testing/rooms.ts";
import { builtCommand, ServerProcess, scratchFolder } from "../testing/servers.ts";
import { fileOf, filesOf } from "../testing/uploads.ts";

// Each folder of fixtures was written by a released version, with scripts/freeze-format.mjs. Never change one.
const fixtures = join(import.meta.dirname, "fixtures");

async function everythingFor(api) {
  const calls = [api.state(), api.walls(), api.settings(), api.opening(), api.wholeLog()];
  const [state, walls, settings, opening, log] = await Promise.all(calls.map(granted));
  return { state, walls, settings, opening, log };
}

/** Later versions may add fields, but must give all that the release did. */
async function expectWhole(apiOf, { answers, images, keyed }) {
  for (const [viewer, { token: _, walls, ...then }] of Object.entries(answers)) {
    // How much of a wall shows at the edge of fog is a rule of today's, and is not stored.
    expect(await everythingFor(await apiOf(viewer))).toMatchObject(viewer === "gm" ? { ...then, walls } : then);
  }
  const gm = await apiOf("gm");
  for (const image of images) expect((await granted(filesOf(gm).image(image))).size).toBeGreaterThan(0);
  const repeat = await granted(gm.command({ type: "edit", ...keyed, key: "picture" }));
  expect(repeat.entry).toMatchObject(answers.gm.log[0]);
}

async function playOn(gm, { game, seats }) {
  const ruleset = rulesets.find(({ id }) => id === game);
  const random = seededDice(5);
  const codes = [];
  await granted(gm.command({ type: "endTurn" }));
  for (let step = 0; step < 30; step++) {
    const { command } = randomCommand(await granted(gm.state()), ruleset, seats, random);
    codes.push((await gm.command(command)).error?.code ?? "done");
  }
  expect(codes.filter((code) => code === "done").length).toBeGreaterThan(8);
  expect(codes.filter((code) => code === "unavailable" || code === "internal")).toEqual([]);
}

/** What undo leaves alone is left out. */
function gameIn({ seq: _, paused: __, requests: ___, drawings: _d, handouts: _h, combatants, ...view }) {
  return { ...view, combatants: Object.entries(combatants).map(([id, each]) => [id, { ...each, controller: null }]) };
}

async function expectToPlayOnAndUndo(gm, table) {
  await playOn(gm, table);
  let answer;
  do answer = await gm.command({ type: "undo" });
  while (!answer.error);
  expect(answer.error.message).toBe("There is nothing to undo.");
  const { state, walls, settings, opening } = await everythingFor(gm);
  expect([gameIn(state), walls.walls, settings.settings]).toEqual([
    gameIn(opening.view),
    opening.walls,
    opening.settings,
  ]);
}

describe.each(readdirSync(fixtures))("%s", (format) => {
  const pathOf = (name) => join(fixtures, format, name);
  const unpacked = (name) => brotliDecompressSync(readFileSync(pathOf(`${name}.br`)));
  const { sqlite, redis } = JSON.parse(unpacked("answers.json"));

  function folderWith(name) {
    const folder = scratchFolder();
    writeFileSync(join(folder, name), unpacked(name));
    return folder;
  }

  function serve(environment) {
    const running = [];
    beforeAll(async () => running.unshift(await ServerProcess.start({ env: await environment(running) })));
    afterAll(() => Promise.all(running.map((each) => each.stop())));
    return () => running[0].url;
  }

  const stores = [
    { store: "a data folder", tables: sqlite, environment: () => ({ AFFRAY_DATA: folderWith("affray.sqlite") }) },
    {
      store: "Redis",
      tables: redis,
      async environment(running) {
        running.push(await RedisProcess.start({ dir: folderWith("appendonly.aof") }));
        return { REDIS_URL: running[0].url };
      },
    },
    {
      store: "a backup",
      tables: sqlite,
      environment() {
        const data = scratchFolder();
        execFileSync(process.execPath, [builtCommand, "restore", pathOf("backup.affray"), "--data", data]);
        return { AFFRAY_DATA: data };
      },
    },
  ];

  describe.each(stores)("in $store", ({ tables, environment }) => {
    const origin = serve(environment);

    test.each(tables)("a $game table opens whole under its links, plays on, and undoes to its start", async (table) => {
      const apiOf = (viewer) => new RoomApi({ origin: origin(), room: table.id, token: table.answers[viewer].token });
      await expectWhole(apiOf, table);
      await expectToPlayOnAndUndo(apiOf("gm"), table);
    });
  });

  describe("in a file", () => {
    const origin = serve(() => ({}));

    async function imported(file) {
      const { id, tokens } = await granted(importTable(origin(), file));
      const apiFor = (token) => new RoomApi({ origin: origin(), room: id, token });
      return async (viewer) =>
        apiFor(tokens[viewer] ?? (await granted(apiFor(tokens.gm).replaceSeatLink(viewer))).token);
    }

    test.each(sqlite)("a $game export imports whole, plays on, undoes, and exports again", async (table) => {
      const apiOf = await imported(fileOf(readFileSync(pathOf(`${table.game}.affray`))));
      await expectWhole(apiOf, table);
      const gm = await apiOf("gm");
      await expectToPlayOnAndUndo(gm, table);
      const again = await imported(await granted(gm.exportTable()));
      expect(await everythingFor(await again("gm"))).toEqual(await everythingFor(gm));
    });

    test.each(sqlite)("a $game library puts all its creatures on the board", async ({ game }) => {
      const file = unpacked(`${game}.library.json`);
      const { gm } = await newRoom(origin(), { ruleset: game });
      await granted(filesOf(gm).importRoster(fileOf(file)));
      const kept = JSON.parse(file).creatures.map(({ sheet, weapons, picture }) => ({
        sheet,
        weapons,
        ...(picture && { picture: expect.any(String) }),
      }));
      expect(kept.length).toBeGreaterThan(2);
      expect(Object.values((await granted(gm.state())).combatants)).toMatchObject(kept);
    });
  });
});
