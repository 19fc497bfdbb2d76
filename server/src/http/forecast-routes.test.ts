import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { RoomForecasts } from "@affray/client/connection/room-forecasts";
import { rulesets } from "@affray/shared/rulesets/index";
import { afterAll, beforeAll, expect, test } from "vitest";
import { startTestServer } from "../testing/in-process.ts";
import { granted, newRoom } from "../testing/rooms.ts";
import { scratchFolder } from "../testing/servers.ts";

const game = rulesets.find(({ id }) => id === "aggravated");
const added = [{ ...game, id: "given" }, { id: "loaded" }];
const source = 'import { aggravated } from "affray/rules"; export default { ...aggravated, id: "loaded" };';

let server;
beforeAll(async () => {
  const file = join(scratchFolder(), "loaded.mjs");
  writeFileSync(file, source);
  server = await startTestServer({ gameFiles: [file] }, { rulesets: [game, added[0]] });
});
afterAll(() => server.close());

const sample = (ruleset = "aggravated") => newRoom(server.url, { ruleset, sample: true });

test("a seed gives one answer on many threads or one, for added games too, and changes nothing", async () => {
  const answers = [];
  for (const { id } of [game, ...added]) {
    const { gm } = await sample(id);
    const before = await gm.state();
    answers.push(await granted(new RoomForecasts(gm).run({ fights: 9, seed: 4 })));
    expect(await gm.state()).toEqual(before);
  }
  expect(answers[0].fights).toBe(9);
  expect(answers.slice(1)).toEqual([answers[0], answers[0]]);
});

test("only the GM may ask, and for no more than the limit", async () => {
  const { gm, spectator } = await sample();
  expect((await new RoomForecasts(spectator).run()).error.code).toBe("forbidden");
  expect((await new RoomForecasts(gm).run({ fights: 10_001 })).error.code).toBe("too-large");
});

test("a forecast under way tells how many of its fights so far the party has won", async () => {
  const forecasts = new RoomForecasts((await sample()).gm);
  const caller = new AbortController();
  const { done, won } = await new Promise((told) => {
    const onProgress = (progress) => progress.won > 0 && told(progress);
    void forecasts.run({ fights: 10_000, seed: 1 }, { signal: caller.signal, onProgress });
  });
  caller.abort();
  expect(won).toBeLessThanOrEqual(done);
});

test("a long forecast lets another table's through, and ends when it is stopped or its caller hangs up", async () => {
  const [long, short] = [new RoomForecasts((await sample()).gm), new RoomForecasts((await sample()).gm)];
  const begin = (signal) =>
    new Promise((begun) => {
      const answer = long.run({ fights: 10_000 }, { signal, onProgress: () => begun({ answer }) });
    });
  const { answer } = await begin();
  expect((await short.run({ fights: 2 })).fights).toBe(2);
  expect(await long.stop()).toEqual({ stopped: true });
  expect((await answer).error.code).toBe("conflict");

  const caller = new AbortController();
  await begin(caller.signal);
  caller.abort();
  await short.run({ fights: 1 });
  expect(await long.stop()).toEqual({ stopped: false });
});
