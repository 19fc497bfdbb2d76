import { openingOf, playSilentFight, silentFights, tableFor } from "@affray/shared/testing/silent-fights";
import fc from "fast-check";
import { afterAll, beforeAll, expect, test } from "vitest";
import { startTestServer } from "../testing/in-process.ts";
import { framesDuring, rawSocket } from "../testing/raw-socket.ts";
import { addOf, granted, newRoom } from "../testing/rooms.ts";
import { AudienceState } from "./audience-state.ts";
import { PendingEntry } from "./pending-entry.ts";

let server;
beforeAll(async () => {
  server = await startTestServer();
});
afterAll(() => server.close());

test("the frames sent to a player and a spectator hold no secret, and a secret command sends none", async () => {
  const room = await newRoom(server.url);
  const [ann, bob] = [await room.seat("Ann"), await room.seat("Bob")];
  const weapons = [{ id: "w", name: "Whisperbow", profile: "5 DR-DMG", range: "LR" }];
  await room.play(
    addOf("a", [0, 0], { controller: ann.seat }),
    addOf("ogre", [3, 0], { sheet: { hp: 73519, chp: 5, traits: ["moonstruck"] }, weapons }),
    addOf("lurker", [6, 6], { name: "Nightjar", hidden: true, weapons }),
    {
      type: "fog",
      covered: true,
      boxes: [
        [
          [20, 0],
          [39, 29],
        ],
      ],
    },
  );
  const watchers = await Promise.all([ann, room.spectator].map(rawSocket));
  const gmSocket = await rawSocket(room.gm);

  const sent = await framesDuring(room, [gmSocket, ...watchers], async () => {
    await room.play(
      addOf("second", [7, 7], { name: "Nightjar's mate", hidden: true }),
      { type: "move", actor: "lurker", to: [6, 3] },
      { type: "damage", target: "lurker", profile: "3 DR-DMG | BLD" },
      { type: "undo" },
      addOf("fogged", [30, 5], { name: "Mistwalker" }),
      { type: "wall", id: "vault", from: [30, 10], to: [35, 10] },
      { type: "damage", at: [30, 20], profile: "NDM | AOE-CR/LD (PSN)" },
      { type: "addScene", id: "finale", name: "The finale" },
      { type: "roll", dice: "1d20", secret: true },
    );
    await granted(bob.command({ type: "chat", text: "I betray Ann", secret: true }));
  });
  expect(sent.map((frames) => frames.length)).toEqual([20, 0, 0]);

  await framesDuring(room, watchers, () =>
    room.play(
      { type: "start", order: ["lurker", "a", "ogre"] },
      { type: "attack", actor: "lurker", weapon: "w", target: "a", rolls: { attack: [6] } },
      { type: "damage", target: "ogre", profile: "4 DR-DMG" },
    ),
  );
  const asUint32 = (number) => Buffer.from(Uint32Array.of(number).buffer).toString("latin1");
  for (const secret of [
    "lurker",
    "Nightjar",
    "Whisperbow",
    "moonstruck",
    "Mistwalker",
    "vault",
    "finale",
    "betray",
    "73519",
    asUint32(73519),
    asUint32(73515),
  ]) {
    expect(gmSocket.text()).toContain(secret);
    for (const watcher of watchers) expect(watcher.text()).not.toContain(secret);
  }
  for (const watcher of watchers) expect(watcher.text()).toContain("Someone hits a for 5");
});

test("silent hits send the victim and the spectator no frame", async () => {
  const room = await newRoom(server.url, { ruleset: "wawn" });
  const [victim, dealer] = [await room.seat("Vi"), await room.seat("Dee")];
  await room.play(...openingOf({ health: 20, defences: {} }, { victim: victim.seat, dealer: dealer.seat }));
  const sockets = await Promise.all([dealer, victim, room.spectator].map(rawSocket));
  const sent = await framesDuring(room, sockets, async () => {
    for (const weapon of ["sting", "chill"])
      await granted(dealer.command({ type: "attack", actor: "shade", weapon, target: "mark" }));
    await room.play({ type: "damage", at: [2, 2], profile: "2 cold | silent, burst 1, lingers 2" });
    await room.play({ type: "damage", target: "mark", profile: "25 psychic + 7 psychic | silent, cruel" });
  });
  expect(sent.map((frames) => frames.length)).toEqual([4, 0, 0]);
});

test("with any silent hits added to a random fight, their frames are byte for byte the same", async () => {
  function framedTableFor(fight) {
    const table = tableFor(fight);
    const audiences = table.watchers.map((member) => new AudienceState(member, table.view(member)));
    return {
      ...table,
      frames() {
        const entries = table.newEntries();
        const frames = audiences.flatMap((audience) => {
          for (const entry of entries) audience.enqueue(new PendingEntry(entry));
          return [...audience.catchUp(), audience.fullState()];
        });
        return frames.map((frame) => Buffer.from(frame).toString("latin1")).join("\n");
      },
    };
  }

  let stepsWithSecrets = 0;
  const property = fc.asyncProperty(silentFights, async (fight) => {
    const [plain, silent] = [framedTableFor(fight), framedTableFor(fight)];
    for await (const { mayBeKnown } of playSilentFight(fight, plain, silent)) {
      const [expected, sent] = [plain.frames(), silent.frames()];
      if (mayBeKnown && sent !== expected) return;
      expect(sent).toBe(expected);
      if (silent.truth().view.combatants.mark.pools.health.apparent) stepsWithSecrets++;
    }
  });
  await fc.assert(property, { seed: 8, numRuns: 60 });
  expect(stepsWithSecrets).toBeGreaterThan(100);
});
