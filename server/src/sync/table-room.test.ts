import { Callbacks } from "@colyseus/sdk";
import { ColyseusTestServer } from "@colyseus/testing";
import { afterAll, beforeAll, expect, test } from "vitest";
import { startTestServer } from "../testing/in-process.ts";
import { addOf, connect, granted, newRoom, wholeLog } from "../testing/rooms.ts";

let server;
let colyseus;

beforeAll(async () => {
  server = await startTestServer();
  colyseus = new ColyseusTestServer(server.sockets);
});
afterAll(() => server.close());

const rifle = { weapons: [{ id: "w", name: "Rifle", profile: "3d6 DR-DMG", range: "LR" }] };

/** A stock Colyseus client, which learns the state's classes from the handshake. */
async function stockClient(api) {
  const { reservation } = await granted(api.join());
  const room = await colyseus.sdk.consumeSeatReservation(reservation);
  const messages = [];
  room.onMessage("*", (type, message) => messages.push({ type, message }));
  await new Promise((resolve) => room.onStateChange.once(resolve));
  return Object.assign(room, { messages });
}

test("six clients see one roll", async () => {
  const room = await newRoom(server.url);
  const seats = await Promise.all(["Ann", "Bob", "Cy", "Di"].map((name) => room.seat(name)));
  await room.play(
    addOf("a", [0, 0], { controller: seats[0].seat, sheet: { hp: 30, chp: 5, hitOn: 1 }, ...rifle }),
    addOf("b", [5, 0], { controller: seats[1].seat }),
  );
  const tables = await Promise.all(
    [...seats.map(({ link }) => link), room.links.gm, room.links.spectator].map((link) => connect(link)),
  );

  const entry = await granted(tables[0].send({ type: "attack", actor: "a", weapon: "w", target: "b" }));
  const rolledIn = ({ ledger }) => ledger.flatMap(({ steps }) => steps).find(({ kind }) => kind === "rolled");
  expect(rolledIn(entry).dice).toHaveLength(3);
  for (const table of tables) {
    await expect.poll(() => table.entries.length).toBe(1);
    expect(rolledIn(table.entries[0])).toEqual(rolledIn(entry));
    expect(table.view.combatants.b.pools.hp.value).toBe(30 - rolledIn(entry).total);
  }
});

test("two commands at once resolve one after the other, whichever way they come", async () => {
  const room = await newRoom(server.url);
  await room.play(addOf("a", [0, 0]), addOf("b", [1, 0]), { type: "start", order: ["a", "b"] });
  const [first, second] = await Promise.all([connect(room.links.gm), connect(room.links.gm)]);
  const endTurn = { type: "endTurn", actor: "a" };
  const answers = await Promise.all([first.send(endTurn), second.send(endTurn), room.gm.command(endTurn)]);
  expect(answers.map(({ error }) => error?.code).sort()).toEqual(["not-your-turn", "not-your-turn", undefined]);

  const raw = await stockClient(room.gm);
  const hits = await Promise.all(
    [1, 2, 3].map((amount) => raw.request("command", { type: "damage", target: "b", profile: `${amount} DR-DMG` })),
  );
  const hpAfter = ({ entry }) => entry.ledger[0].steps.find(({ kind }) => kind === "applied").to;
  expect(hits.map(hpAfter)).toEqual([29, 27, 24]);
  expect(raw.state.combatants.get("b").pools.get("hp").value).toBe(24);
  await raw.leave();
});

test("a client that drops and returns has the same state and log as the rest", async () => {
  const room = await newRoom(server.url, { sample: true });
  const ann = await room.seat("Ann");
  const steady = await connect(ann.link);
  const flaky = await connect(ann.link);
  const statuses = [];
  flaky.on("status", (status) => statuses.push(status));

  const { reservation } = await granted(ann.join());
  colyseus.getRoomById(reservation.roomId).clients[1].ref.terminate();
  await room.play(
    { type: "wall", id: "new", from: [1, 1], to: [1, 4] },
    { type: "damage", at: [6, 7], profile: "2d6 EXP-DMG | AOE-CR/LD (1d6 CHEM-DMG | PSN)" },
    { type: "settings", settings: { diagonals: "equal" } },
  );

  for (const table of [steady, flaky]) {
    await expect.poll(() => table.entries.map(({ seq }) => seq)).toEqual([2, 3, 4]);
    expect(table.view).toEqual(await ann.state());
    expect(table.walls.has("new")).toBe(true);
    expect(table.settings.diagonals).toBe("equal");
  }
  expect(statuses).toEqual(["reconnecting", "live"]);
  expect(flaky.entries.map(({ text }) => text)).toEqual((await wholeLog(ann)).slice(1).map(({ text }) => text));
});

test.each([
  { sent: { type: "explode" }, code: "invalid" },
  { sent: "attack", code: "invalid" },
  { sent: `"${"x".repeat(200_000)}"`, code: "too-large" },
  { sent: undefined, code: "invalid" },
  { sent: { type: "chat", text: 10n ** 18n }, code: "invalid" },
  { sent: { type: "chat", text: "x".repeat(100_000) }, code: "too-large" },
  { sent: { type: "damage", target: "nobody", profile: "1 DMG" }, code: "not-found" },
])("a bad command is refused as $code, changes nothing and keeps the connection", async ({ sent, code }) => {
  const room = await newRoom(server.url);
  const raw = await stockClient(room.gm);
  expect(await raw.request("command", sent)).toEqual({ error: { code, message: expect.stringMatching(/\w.*\.$/) } });
  expect((await raw.request("command", addOf("a", [0, 0]))).entry.seq).toBe(1);
  await raw.leave();
});

test("a command may be JSON text, and the SDK is given a repeated key's first answer", async () => {
  const room = await newRoom(server.url);
  const raw = await stockClient(room.gm);
  expect((await raw.request("command", JSON.stringify(addOf("a", [0, 0])))).entry.text).toBe("a joins the table.");
  await raw.leave();

  const table = await connect(room.links.gm);
  const roll = { type: "roll", dice: "20d20", key: "once" };
  const first = await granted(table.send(roll));
  expect([await table.send(roll), await table.send(roll)]).toMatchObject([first, first]);
});

test("a message that asks for no answer, or has an unknown type, is refused by message", async () => {
  const room = await newRoom(server.url);
  const raw = await stockClient(room.spectator);
  raw.send("command", { type: "finish" });
  raw.send("cheat", {});
  await expect
    .poll(() => raw.messages.map(({ message }) => message.error.code).sort())
    .toEqual(["forbidden", "invalid"]);
  await raw.leave();
});

test("a state far larger than the usual buffer reaches a joining client whole", async () => {
  const room = await newRoom(server.url);
  for (let row = 0; row < 5; row++) {
    await room.play({
      type: "batch",
      commands: Array.from({ length: 40 }, (_, x) => addOf(`c${row}-${x}`, [x, row], rifle)),
    });
  }
  const table = await connect(room.links.gm);
  expect(JSON.stringify(table.view).length).toBeGreaterThan(64 * 1024);
  expect(table.view).toEqual(await room.gm.state());
});

test("ids such as __proto__ and constructor are ids like any other", async () => {
  const room = await newRoom(server.url);
  const table = await connect(room.links.gm);
  for (const [x, id] of ["__proto__", "constructor", "$toString"].entries())
    await granted(table.send(addOf(id, [x, 0])));
  await granted(table.send({ type: "damage", target: "__proto__", profile: "4 DR-DMG" }));
  for (const { combatants } of [table.view, await room.gm.state()]) {
    expect(Object.entries(combatants).map(([id, { pools }]) => [id, pools.hp.value])).toEqual([
      ["__proto__", 26],
      ["constructor", 30],
      ["$toString", 30],
    ]);
  }
});

test("everyone at the table learns who is online", async () => {
  const room = await newRoom(server.url);
  const gm = await connect(room.links.gm);
  const ann = await connect(room.links.invite, { name: "Ann" });
  const seats = (online) => [{ seat: ann.member.seat, name: "Ann", online }];
  await expect.poll(() => ann.attendance).toEqual({ gmOnline: true, seats: seats(true), watched: true, spectators: 0 });
  ann.close();
  await expect.poll(() => gm.attendance.seats).toEqual(seats(false));
});

test("a ping reaches the table, but not the GM's from under fog", async () => {
  const room = await newRoom(server.url);
  await room.play({
    type: "fog",
    covered: true,
    boxes: [
      [
        [0, 0],
        [4, 4],
      ],
    ],
  });
  const [gm, ann] = await Promise.all([connect(room.links.gm), connect(room.links.invite, { name: "Ann" })]);
  const pings = [];
  ann.on("ping", (ping) => pings.push(ping));
  gm.ping([2, 2]);
  gm.ping([9, 9]);
  await expect.poll(() => pings).toEqual([{ scene: "main", at: [9, 9], seat: null, name: "GM" }]);
});

test("a player's ping names its seat", async () => {
  const room = await newRoom(server.url);
  const [gm, player] = await Promise.all([connect(room.links.gm), connect(room.links.invite, { name: "Ann" })]);
  const ping = new Promise((resolve) => gm.on("ping", resolve));
  player.ping([1, 1]);
  expect(await ping).toMatchObject({ seat: player.member.seat });
});

test("the GM learns who is watching, in a few messages however many come", async () => {
  const room = await newRoom(server.url);
  const gm = await stockClient(room.gm);
  const told = () => gm.messages.filter(({ type }) => type === "attendance").map(({ message }) => message);
  await expect.poll(told).toMatchObject([{ watched: false, spectators: 0 }]);

  const streams = new AbortController();
  const request = { headers: { authorization: `Bearer ${room.tokens.spectator}` }, signal: streams.signal };
  const readers = await Promise.all(Array.from({ length: 60 }, () => fetch(`${room.spectator.url}/events`, request)));
  await expect.poll(() => told().at(-1)).toMatchObject({ watched: true, spectators: readers.length });
  const spectator = await connect(room.links.spectator);
  await expect.poll(() => told().at(-1).spectators).toBe(61);
  expect(await room.gm.attendance()).toEqual(told().at(-1));
  streams.abort();
  spectator.close();
  await expect.poll(() => told().at(-1).spectators).toBe(0);
  expect(told().length).toBeLessThan(30);
});

test("a client that sends pack stays connected, and is sent entries and whole answers", async () => {
  const room = await newRoom(server.url);
  const raw = await stockClient(room.gm);
  raw.send("pack");
  expect(await raw.request("command", { type: "chat", text: "Hello" })).toMatchObject({ entry: { seq: 1 } });
  expect(raw.messages.map(({ type }) => type)).toEqual(["attendance", "entry"]);
});

test("Colyseus's public matchmaking routes do not exist", async () => {
  const response = await fetch(`${server.url}/matchmake/joinOrCreate/table`, { method: "POST" });
  expect(response.status).toBe(404);
});

test("a stock client's callbacks fire once for each change, on values that are already whole", async () => {
  const room = await newRoom(server.url);
  const ann = await room.seat("Ann");
  await room.play(addOf("a", [0, 0], { controller: ann.seat }));
  const raw = await stockClient(ann);
  const callbacks = Callbacks.get(raw);
  const heard = [];
  callbacks.onAdd("combatants", (combatant, id) => {
    heard.push(`${id} added at ${combatant.x},${combatant.y}`);
    callbacks.onChange(combatant, () => heard.push(`${id} changed`));
    callbacks.listen(combatant, "x", (x, was) => heard.push(`${id} x ${was} > ${x}`));
    callbacks.onAdd(combatant, "conditions", ({ stacks }, name) => heard.push(`${id} ${name} ${stacks}`));
    callbacks.onRemove(combatant, "conditions", (_, name) => heard.push(`${id} not ${name}`));
    callbacks.onAdd(combatant, "pools", (pool, name) =>
      callbacks.listen(pool, "value", (value, was) => heard.push(`${id} ${name} ${was} > ${value}`), false),
    );
  });
  callbacks.onRemove("combatants", ({ name }) => heard.push(`${name} removed`));
  expect(heard).toEqual(["a added at 0,0", "a x undefined > 0"]);

  const arrival = ["b added at 7,8", "b changed", "b x undefined > 7"];
  for (const [command, expected] of [
    [{ type: "place", target: "a", at: [2, 3] }, ["a changed", "a x 0 > 2"]],
    [{ type: "place", target: "a", at: [2, 4] }, ["a changed"]],
    [{ type: "set", target: "a", pools: { chp: 4 } }, ["a changed", "a chp 5 > 4"]],
    [{ type: "set", target: "a", pools: { chp: 3 } }, ["a chp 4 > 3"]],
    [{ type: "condition", target: "a", name: "bleeding" }, ["a bleeding 1"]],
    [{ type: "undo" }, ["a not bleeding"]],
    [addOf("b", [7, 8]), arrival],
    [{ type: "hide", target: "b" }, ["b removed"]],
    [{ type: "reveal", target: "b" }, arrival],
    [{ type: "chat", text: "Hello" }, []],
  ]) {
    heard.length = 0;
    const seq = raw.state.seq + 1;
    await room.play(command);
    await expect.poll(() => raw.state.seq, { interval: 5 }).toBe(seq);
    expect(heard, command.type).toEqual(expected);
  }
});

test("a command nested thousands deep is refused, and the table stays open", async () => {
  const room = await newRoom(server.url);
  const ann = await room.seat("Ann");
  const raw = await stockClient(ann);
  await raw.request("command", { type: "chat", text: "Hello", key: "k" });
  const text = `{"type":"ask","key":"k","command":{"type":"move","to":${"[".repeat(20_000)}${"]".repeat(20_000)}}}`;
  const posted = await fetch(`${server.url}/api/rooms/${room.id}/commands`, {
    method: "POST",
    headers: { authorization: `Bearer ${ann.token}`, "content-type": "application/json" },
    body: text,
  });
  expect((await posted.json()).error).toMatchObject({ code: "too-large" });
  expect((await raw.request("command", text)).error).toMatchObject({ code: "too-large" });
  expect((await raw.request("command", { type: "chat", text: "Still here" })).entry.seq).toBe(2);
});

test("a marker called Constructor reaches a stock client, in its answer and in its state", async () => {
  const room = await newRoom(server.url, { settings: { markers: ["Constructor"] } });
  await room.play(addOf("a", [0, 0]));
  const raw = await stockClient(room.gm);
  const { entry } = await raw.request("command", { type: "condition", target: "a", name: "Constructor" });
  expect(entry.changes[0].fields.conditions.constructor).toEqual({ label: "Constructor", stacks: 1 });
  expect(raw.state.combatants.get("a").conditions.get("$constructor").label).toBe("Constructor");
});
