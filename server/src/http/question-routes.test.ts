import { formatLedger } from "@affray/shared/ledger/sentences";
import { Client } from "@colyseus/sdk";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { startTestServer } from "../testing/in-process.ts";
import { addOf, granted, newRoom, wholeLog } from "../testing/rooms.ts";

let server;
beforeAll(async () => {
  server = await startTestServer();
});
afterAll(() => server.close());

const shot = { type: "attack", actor: "imani", weapon: "rifle", target: "knuckles" };

async function sample() {
  const room = await newRoom(server.url, { ruleset: "aggravated", sample: true });
  const ann = await room.seat("Ann");
  await granted(ann.command({ type: "claim", target: "imani" }));
  await room.play({ type: "start", order: ["imani", "knuckles"] });
  return { room, ann };
}

test("a player is told who they are, what they can do and what would come of it, and nothing changes", async () => {
  const { room, ann } = await sample();
  const before = await room.gm.state();
  expect(await ann.me()).toEqual({ role: "player", seat: ann.seat, name: "Ann", combatants: ["imani"] });
  expect(await room.spectator.me()).toEqual({ role: "spectator", seat: null, combatants: [] });
  const { commands, reachable } = await granted(ann.options("imani"));
  expect(commands.map(({ command }) => command)).toContainEqual(shot);
  expect((await ann.options("knuckles")).error.code).toBe("forbidden");
  expect((await ann.preview(shot)).odds.combatants).toMatchObject([{ id: "knuckles", defencesUnknown: true }]);
  const [[y, x]] = reachable;
  expect((await ann.preview({ type: "move", actor: "imani", to: [x, y] })).path.at(-1)).toEqual([x, y]);
  const blast = await room.gm.preview({ type: "damage", at: [x, y], profile: "4 fire | burst 1" });
  expect(blast.refusal ?? blast.squares).toContainEqual([y, expect.any(Number), expect.any(Number)]);
  expect(await ann.preview({ type: "autoplay", actor: "imani" })).toEqual({});
  expect((await ann.preview({ type: "endTurn", actor: "knuckles" })).refusal.error.code).toBe("forbidden");
  expect((await ann.preview([])).refusal.error.code).toBe("invalid");
  expect(await room.gm.state()).toEqual(before);
});

test("a hidden combatant changes no answer", async () => {
  const { room, ann } = await sample();
  const options = await granted(ann.options("imani"));
  const [[y, x]] = options.reachable;
  const ask = () =>
    Promise.all(
      [
        { ...shot, target: "spy" },
        { type: "move", actor: "imani", to: [x, y] },
      ].map((each) => ann.preview(each)),
    );
  const previews = await ask();
  const { sheet } = (await room.gm.state()).combatants.knuckles;
  await room.play(addOf("spy", [x, y], { hidden: true, sheet }));
  expect([await ann.options("imani"), await ask()]).toEqual([options, previews]);
});

test("the socket answers as HTTP does", async () => {
  const { ann } = await sample();
  await granted(ann.command(shot));
  const socket = await new Client(server.url).consumeSeatReservation((await ann.join()).reservation);
  socket.onMessage("*", () => {});
  onTestFinished(() => socket.leave());
  expect(await socket.request("me")).toEqual(await ann.me());
  expect(await socket.request("options", { actor: "imani" })).toEqual(await ann.options("imani"));
  expect((await socket.request("preview", shot)).odds.combatants).toMatchObject([{ id: "knuckles" }]);
  expect((await socket.request("options", {})).error.code).toBe("invalid");
  const { entries } = await socket.request("log", { words: true });
  expect(entries).toEqual((await ann.logInWords()).entries);
  expect(entries.at(-1).lines).toEqual(formatLedger(entries.at(-1).ledger));
  expect((await wholeLog(ann)).at(-1).lines).toBeUndefined();
});

test("an entry tells of a new turn and of the last side standing, as far as its viewer can tell", async () => {
  const room = await newRoom(server.url);
  await room.play(addOf("hero", [0, 0], { side: "A" }), addOf("foe", [3, 0], { side: "B" }));
  await room.play(addOf("spy", [5, 0], { side: "B", hidden: true }));
  const told = async (command) => {
    const { seq } = await room.spectator.state();
    const entries = [await room.play(command), (await room.spectator.log(seq)).entries.at(-1)];
    return entries.map((entry) => entry?.turn ?? entry?.standing);
  };
  const hero = { round: 1, actor: "hero" };
  expect(await told({ type: "start", order: ["hero", "spy", "foe"] })).toEqual([hero, hero]);
  expect(await told({ type: "chat", text: "Hello" })).toEqual([undefined, undefined]);
  expect(await told({ type: "endTurn", actor: "hero" })).toEqual([{ round: 1, actor: "spy" }, undefined]);
  expect(await told({ type: "damage", target: "foe", profile: "500 DR-DMG" })).toEqual([undefined, "A"]);
});

test("a helper's combatants are no player characters", async () => {
  const room = await newRoom(server.url);
  expect((await room.invite.createHelperSeat("Bot")).error.code).toBe("forbidden");
  const { seat, token } = await granted(room.gm.createHelperSeat("Bot"));
  const [bot, ann] = [room.apiFor(token), await room.seat("Ann")];
  await room.play(addOf("hero", [0, 0], { playable: true }), addOf("orc", [2, 0], { controller: seat }));
  await room.play(addOf("far", [12, 0], { controller: seat }));
  expect(await bot.me()).toMatchObject({ helper: true, combatants: ["orc", "far"] });
  expect((await bot.command({ type: "claim", target: "hero" })).error.code).toBe("forbidden");
  expect((await ann.state()).combatants.orc.pools).toBeUndefined();
  expect((await bot.state()).combatants.orc.pools.hp.value).toBe(30);
  await room.play({ type: "editScene", sight: "party", sightRange: 4 });
  expect(Object.keys((await ann.state()).combatants)).toEqual(["hero", "orc"]);
  expect(Object.keys((await bot.state()).combatants)).toContain("far");
});
