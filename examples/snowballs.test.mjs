import { fileURLToPath } from "node:url";
import { createRoom, joinTable } from "affray/client";
import { forecast, formatLedger, LocalTable, seededDice } from "affray/rules";
import { startServer } from "affray/server";
import { expect, onTestFinished, test } from "vitest";
import { scratchFolder } from "../server/src/testing/servers.ts";
import { snowballs } from "./snowballs.mjs";

test("a game written against the package's exports alone plays in a room", async () => {
  const games = [fileURLToPath(new URL("snowballs.mjs", import.meta.url))];
  const server = await startServer({ games, port: 0, dataFolder: scratchFolder() });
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

test("it gains abilities, saves, modifiers and luck with no code of its own", () => {
  const table = new LocalTable(snowballs, seededDice(1));
  const numb = { id: "numb", label: "Numb", grants: [{ to: "defence", by: -2, luck: "bad" }] };
  const flurry = {
    id: "flurry",
    name: "Flurry",
    do: [{ save: "duck", dc: 4, damage: "6", onSuccess: [{ give: numb }] }],
  };
  const weapons = [{ id: "ball", name: "Snowball", profile: "1" }];
  table.send({ type: "add", id: "fox", name: "Fox", at: [0, 0], sheet: { warmth: 9 }, weapons, abilities: [flurry] });
  table.send({ type: "add", id: "bear", name: "Bear", at: [1, 0], sheet: { warmth: 9 } });

  const used = table.send({ type: "use", actor: "fox", ability: "flurry", target: "bear", rolls: { save: [4] } });
  expect(used.text).toBe("Fox uses Flurry on Bear for 3 (Numb).");
  const thrown = table.send({
    type: "attack",
    actor: "fox",
    weapon: "ball",
    target: "bear",
    rolls: { attack: [1, 2] },
  });
  expect(formatLedger(thrown.ledger).slice(1, 3)).toEqual([
    "  Throw: 2d6 [1 entered dropped, 2 entered], needs 2 → hit.",
    "  Counts −2 to defence from Numb, good luck from Numb.",
  ]);
});

test("autoplay and forecasts need nothing more of it", () => {
  const table = new LocalTable(snowballs, seededDice(1));
  const weapons = [{ id: "ball", name: "Snowball", profile: "1d4" }];
  table.send({ type: "add", id: "fox", name: "Fox", side: "Foxes", at: [0, 0], sheet: { warmth: 30 }, weapons });
  table.send({ type: "add", id: "hare", name: "Hare", side: "Hares", at: [9, 0], sheet: { warmth: 3 }, weapons });
  expect(forecast(snowballs, table.state, { fights: 20 }).sides.Foxes.wins).toBe(20);
  table.send({ type: "start", order: ["fox", "hare"] });
  expect(table.send({ type: "autoplay", actor: "fox" }).text).toMatch(/^Fox moves 3 squares and (hits|misses) Hare/);
});
