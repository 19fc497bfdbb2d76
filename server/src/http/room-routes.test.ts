import { limits } from "@affray/shared/limits";
import { afterAll, beforeAll, expect, test } from "vitest";
import { startTestServer } from "../testing/in-process.ts";
import { addOf, granted, newRoom, wholeLog } from "../testing/rooms.ts";

let server;
beforeAll(async () => {
  server = await startTestServer();
});
afterAll(() => server.close());

const json = "application/json";

test.each([
  { what: "no token", as: "", status: 401, code: "unauthorized" },
  { what: "a wrong token and a huge body", as: "wrong", body: "x".repeat(1e5), status: 401, code: "unauthorized" },
  { what: "an unknown room", room: "nowhere", status: 401, code: "unauthorized" },
  {
    what: "a body past the limit",
    body: " ".repeat(limits.commandBytes + 1),
    status: 413,
    code: "too-large",
    says: /192 KB/,
  },
  {
    what: "a name past the limit",
    body: JSON.stringify(addOf("a", [0, 0], { name: "n".repeat(81) })),
    status: 413,
    code: "too-large",
    says: /80/,
  },
  { what: "broken JSON", body: "{", status: 400, code: "invalid", says: /JSON/ },
  { what: "an empty body", body: "", status: 400, code: "invalid" },
  { what: "a form", type: "application/x-www-form-urlencoded", status: 400, code: "invalid", says: /Content-Type/ },
  { what: "a mistyped command", body: '{"type":"atack"}', status: 400, code: "invalid", says: /"attack"/ },
  { what: "a command with an error field", body: '{"type":"finish","error":1}', status: 400, code: "invalid" },
  { what: "the invite token", as: "invite", status: 403, code: "forbidden" },
  { what: "the spectator token", as: "spectator", status: 403, code: "forbidden" },
  { what: "nothing to finish", status: 409, code: "conflict" },
])(
  "a command with $what is $code",
  async ({ as = "gm", room: id, body = '{"type":"finish"}', type = json, status, code, says = /\.$/ }) => {
    const room = await newRoom(server.url);
    const headers = { authorization: `Bearer ${room.tokens[as] ?? as}`, "content-type": type };
    const response = await fetch(`${server.url}/api/rooms/${id ?? room.id}/commands`, {
      method: "POST",
      headers,
      body,
    });
    expect([response.status, await response.json()]).toEqual([
      status,
      { error: { code, message: expect.stringMatching(says) } },
    ]);
    expect((await room.gm.state()).seq).toBe(0);
  },
);

test.each([
  { body: { ruleset: "chess" }, says: /crimson-blues/ },
  { body: { ruleset: "crimson-blues", settings: { diagonal: "equal" } }, says: /nearest is "diagonals"/ },
  { body: { ruleset: "crimson-blues", error: {} }, says: /no field "error"/ },
  { body: {}, says: /"ruleset" is missing/ },
])("a room cannot be made from $body", async ({ body, says }) => {
  const response = await fetch(`${server.url}/api/rooms`, {
    method: "POST",
    headers: { "content-type": json },
    body: JSON.stringify(body),
  });
  expect([response.status, (await response.json()).error.message]).toEqual([400, expect.stringMatching(says)]);
});

test("a key belongs to its sender and its command, and a refusal does not use it up", async () => {
  const room = await newRoom(server.url);
  const ann = await room.seat("Ann");
  const hit = { type: "damage", target: "a", profile: "1d6 DR-DMG", key: "k" };
  expect((await room.gm.command(hit)).error.code).toBe("not-found");
  await room.play(addOf("a", [0, 0]));
  const answers = await Promise.all([room.gm.command(hit), room.gm.command({ key: "k", ...hit })]);
  expect(answers[1]).toEqual(answers[0]);
  expect((await room.gm.command({ ...hit, profile: "2 DMG" })).error.code).toBe("conflict");
  await granted(ann.command({ type: "chat", text: "Mine too", key: "k" }));
  await room.play({ type: "remove", target: "a" });
  expect(await room.gm.command(hit)).toEqual(answers[0]);
  expect((await room.gm.state()).seq).toBe(4);
});

test("every page of a log with secrets in it is the same part of the whole", async () => {
  const room = await newRoom(server.url);
  const ann = await room.seat("Ann");
  for (let index = 0; index < 90; index++) {
    const secret = index % 7 > 1 || (index > 30 && index < 60);
    await granted((index % 5 === 0 ? ann : room.gm).command({ type: "chat", text: `${index}`, secret }));
  }
  const late = await room.seat("Late");
  expect(await wholeLog(late)).toEqual(await wholeLog(room.spectator));
  for (const api of [room.gm, ann, late]) {
    const whole = await wholeLog(api);
    expect(whole.map(({ seq }) => seq)).toEqual(whole.map((_, index) => index + 1));
    for (let after = 0; after <= whole.length + 1; after += 2) {
      expect(await api.log(after, 3)).toEqual({
        entries: whole.slice(after, after + 3),
        next: after + 3 < whole.length ? after + 3 : null,
      });
    }
  }
  expect((await ann.log(0, limits.logPage + 1)).error.code).toBe("too-large");
  expect((await ann.log("x")).error.code).toBe("invalid");
});

test("only the GM deletes a table, and then no link opens it", async () => {
  const room = await newRoom(server.url);
  const ann = await room.seat("Ann");
  expect((await ann.deleteRoom()).error.code).toBe("forbidden");
  await granted(room.gm.deleteRoom());
  for (const api of [room.gm, ann]) expect((await api.state()).error.code).toBe("unauthorized");
});
