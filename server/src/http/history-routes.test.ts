import { Timeline } from "@affray/shared/recap/timeline";
import { expect, onTestFinished, test } from "vitest";
import { startTestServer } from "../testing/in-process.ts";
import { randomRoom } from "../testing/random-room.ts";
import { wholeLog } from "../testing/rooms.ts";

test("a seat's opening is the public one, and each opening with its log gives the present view", async () => {
  const server = await startTestServer();
  onTestFinished(() => server.close());
  const { gm, spectator, players } = await randomRoom(server.url, "crimson-blues", 80);
  const sheetsIn = ({ view }) => Object.values(view.combatants).filter(({ sheet }) => sheet).length;
  expect(await players[0].opening()).toEqual(await spectator.opening());
  expect(sheetsIn(await spectator.opening())).toBe(0);
  expect(sheetsIn(await gm.opening())).toBeGreaterThan(0);
  for (const api of [gm, spectator, ...players]) {
    const [view, { walls }] = [await api.state(), await api.walls()];
    const now = new Timeline(await api.opening(), await wholeLog(api)).at(view.seq);
    expect(now).toEqual({ view, walls: new Map(walls.map(({ id, ...wall }) => [id, wall])) });
  }
});
