import { createRoom, joinTable } from "affray/client";
import { formatLedger, rulesets } from "affray/rules";
import { startServer } from "affray/server";
import { expect, onTestFinished, test } from "vitest";
import { scratchFolder } from "../server/src/testing/servers.ts";
import { snowballs } from "./snowballs.mjs";

test("a fifth game, written against the package's exports alone, plays in a room", async () => {
  const server = await startServer({ rulesets: [...rulesets, snowballs], port: 0, dataFolder: scratchFolder() });
  const room = await createRoom(server.url, { ruleset: "snowballs", settings: { playerRolls: true } });
  const [gm, ann] = [await joinTable(room.links.gm), await joinTable(room.links.invite, { name: "Ann" })];
  onTestFinished(() => Promise.all([gm.close(), ann.close(), server.close()]));

  const weapons = [{ id: "slush", name: "Slushball", profile: "1d4 slush" }];
  await gm.send({
    type: "add",
    id: "fox",
    name: "Fox",
    at: [0, 0],
    sheet: { warmth: 9 },
    weapons,
    controller: ann.member.seat,
  });
  await gm.send({ type: "add", id: "bear", name: "Bear", at: [4, 0], sheet: { warmth: 5, coat: 1 } });
  await gm.send({ type: "start", order: ["fox", "bear"] });

  const attack = { type: "attack", actor: "fox", weapon: "slush", target: "bear", rolls: { attack: [5], damage: [4] } };
  const entry = await ann.send(attack);
  expect(entry.text).toBe("Fox hits Bear for 4. A cloud forms for 2 rounds.");
  expect(formatLedger(entry.ledger)).toContain("  A coat: −1.");
  expect(ann.view.combatants.bear).toMatchObject({ band: "near-down", status: "up" });
  expect(ann.view.combatants.bear.pools).toBeUndefined();
  expect((await ann.send(attack)).error.code).toBe("no-actions");

  // The core's clouds, clock and undo come with it: the puddle chills once a round.
  await ann.send({ type: "endTurn", actor: "fox" });
  await gm.send({ type: "endTurn", actor: "bear" });
  expect(gm.view.combatants.bear.status).toBe("up");
  await gm.send({ type: "endTurn", actor: "fox" });
  expect(gm.view.combatants.bear.status).toBe("down");
  await gm.send({ type: "undo" });
  expect(gm.view.combatants.bear.pools.warmth.value).toBe(1);
});
