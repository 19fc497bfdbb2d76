// Has this build write what its users would store, in mid-fight, and records what it answers about it. Run it at each
// release that has a new format, with: node --import tsx scripts/freeze-format.mjs FOLDER
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { brotliCompressSync } from "node:zlib";
import { createRoom, RoomApi } from "@affray/client/connection/http-api";
import { RoomFiles } from "@affray/client/connection/room-files";
import { RedisProcess } from "@affray/server/testing/redis";
import { builtCommand, ServerProcess } from "@affray/server/testing/servers";
import { fileOf, plainImage } from "@affray/server/testing/uploads";
import { seededDice } from "@affray/shared/dice/seeded-dice";
import { granted } from "@affray/shared/refusal";
import { rulesets } from "@affray/shared/rulesets/index";
import { randomCommand } from "@affray/shared/testing/random-fight";
import { chromium } from "playwright-core";
import { findChromium } from "./chromium.mjs";

const [folder] = process.argv.slice(2);
if (!folder) throw new Error("Name the folder to write, such as server/src/store/fixtures/format-2.");
mkdirSync(folder, { recursive: true });

/** Enough for the journal to have a snapshot. */
const leastCommands = 320;

const savePacked = (name, bytes) => writeFileSync(join(folder, `${name}.br`), brotliCompressSync(bytes));

async function playTable(origin, ruleset, seed) {
  const { id, tokens, links } = granted(await createRoom(origin, { ruleset: ruleset.id, sample: true }));
  const apiOf = (token) => new RoomApi({ origin, room: id, token });
  const gm = apiOf(tokens.gm);
  const seats = [];
  for (const name of ["Ann", "Bob"]) seats.push(granted(await apiOf(tokens.invite).createSeat(name)));

  const files = new RoomFiles(gm);
  const picture = granted(await files.uploadPicture(fileOf(await plainImage(64, 64).png().toBuffer()))).id;
  const target = Object.keys(granted(await gm.state()).combatants)[0];
  granted(await gm.command({ type: "edit", target, picture, key: "picture" }));
  granted(await files.importMap(fileOf(await plainImage(200, 150).png().toBuffer())));
  const { scenes, scene } = granted(await gm.state());
  const kept = { gm: links.gm, images: [picture, scenes[scene].image.id] };
  if (seed === 0) return kept;

  const random = seededDice(seed);
  const seatIds = seats.map(({ seat }) => seat);
  for (let step = 0; ; step++) {
    const view = granted(await gm.state());
    const hasConditions = Object.values(view.combatants).some(({ conditions }) => Object.keys(conditions).length > 0);
    if (step >= leastCommands && view.round > 0 && view.turn !== null && hasConditions && !view.paused) break;
    const { command, seat } = randomCommand(view, ruleset, seatIds, random);
    const token = seats.find((each) => each.seat === seat)?.token ?? tokens.gm;
    await apiOf(token).command({ ...command, key: `step-${step}` });
  }

  const viewers = { gm: tokens.gm, spectator: tokens.spectator, [seats[0].seat]: seats[0].token };
  const answers = {};
  for (const [viewer, token] of Object.entries(viewers)) {
    const api = apiOf(token);
    const read = await Promise.all([api.state(), api.walls(), api.settings(), api.opening(), api.wholeLog()]);
    const [state, walls, settings, opening, log] = read.map(granted);
    answers[viewer] = { token, state, walls, settings, opening, log };
  }
  return { id, game: ruleset.id, seats: seatIds, images: kept.images, keyed: { target, picture }, answers };
}

async function playTables(server, firstSeed) {
  const tables = [];
  for (const [index, ruleset] of rulesets.entries())
    tables.push(await playTable(server.url, ruleset, firstSeed + index));
  return tables;
}

async function saveLibraries(server) {
  const browser = await chromium.launch({ executablePath: findChromium() });
  for (const ruleset of rulesets) {
    const page = await browser.newPage();
    await page.goto((await playTable(server.url, ruleset, 0)).gm);
    const press = (name) => page.getByRole("button", { name, exact: true }).last().click();
    for (const name of ["Menu", "Library", "Keep everyone on this board"]) await press(name);
    const [download] = await Promise.all([page.waitForEvent("download"), press("Save as a file")]);
    savePacked(`${ruleset.id}.library.json`, readFileSync(await download.path()));
  }
  await browser.close();
}

const alone = await ServerProcess.start();
const sqlite = await playTables(alone, 1);
for (const { id, game, answers } of sqlite) {
  const file = granted(await new RoomApi({ origin: alone.url, room: id, token: answers.gm.token }).exportTable());
  writeFileSync(join(folder, `${game}.affray`), Buffer.from(await file.arrayBuffer()));
}
const data = alone.env.AFFRAY_DATA;
execFileSync(process.execPath, [builtCommand, "backup", join(folder, "backup.affray"), "--overwrite", "--data", data]);
await alone.stop("SIGTERM");
savePacked("affray.sqlite", readFileSync(join(data, "affray.sqlite")));

// With no rewrite, the log of Redis's writes is plain commands, which any version of Redis reads.
const store = await RedisProcess.start();
const clustered = await ServerProcess.start({ env: { REDIS_URL: store.url } });
const redis = await playTables(clustered, 11);
await clustered.stop("SIGTERM");
await store.stop("SIGTERM");
savePacked("appendonly.aof", readFileSync(join(store.settings.dir, "appendonlydir", "appendonly.aof.1.incr.aof")));
savePacked("answers.json", JSON.stringify({ sqlite, redis }));

const forLibraries = await ServerProcess.start();
await saveLibraries(forLibraries);
await forLibraries.stop();
