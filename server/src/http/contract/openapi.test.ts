import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { fullRegistryOf } from "@affray/shared/autoplay/command";
import { protocolVersion } from "@affray/shared/protocol/version";
import { rulesets } from "@affray/shared/rulesets/index";
import { Validator } from "@seriousme/openapi-schema-validator";
import Ajv from "ajv/dist/2020.js";
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { startTestServer } from "../../testing/in-process.ts";
import { randomRoom } from "../../testing/random-room.ts";
import { connect, newRoom } from "../../testing/rooms.ts";

let server;
let document;
const ajv = new Ajv({ strict: false, validateFormats: false });
const fetchJson = async (path) => (await fetch(server.url + path)).json();

beforeAll(async () => {
  server = await startTestServer();
  document = await fetchJson("/api/openapi.json");
  ajv.addSchema(document, "api");
});
afterAll(() => server.close());

function faultsOf(value, ...path) {
  const pointer = path.map((part) => encodeURIComponent(String(part).replaceAll("/", "~1"))).join("/");
  const validate = ajv.getSchema(`api#/paths/${pointer}/content/application~1json/schema`);
  return validate(value) ? [] : validate.errors;
}

describe("the OpenAPI document", () => {
  test("is valid OpenAPI 3.1", async () => {
    const validator = new Validator();
    expect(await validator.validate(structuredClone(document))).toEqual({ valid: true });
    expect(validator.version).toBe("3.1");
    expect(() => validator.resolveRefs()).not.toThrow();
  });

  test("gives each call a summary, and asks for a token under a room", () => {
    const calls = Object.entries(document.paths).flatMap(([path, methods]) =>
      Object.entries(methods).map(([method, call]) => ({ name: `${method} ${path}`, ...call })),
    );
    expect(calls.filter(({ summary }) => !summary).map(({ name }) => name)).toEqual([]);
    expect(calls.find(({ name }) => name === "get /api/rooms/{id}/events").security).toEqual([{ token: [] }]);
    expect(calls.find(({ name }) => name === "post /api/rooms").security).toContainEqual({});
  });

  test("has no error by Redocly's lint", async () => {
    const env = { ...process.env, REDOCLY_TELEMETRY: "off", REDOCLY_SUPPRESS_UPDATE_NOTICE: "true" };
    const lint = ["node_modules/@redocly/cli/bin/cli.js", "lint", `${server.url}/api/openapi.json`, "--format=json"];
    const { stdout } = await promisify(execFile)(process.execPath, lint, { env }).catch((failure) => failure);
    const { totals, problems } = JSON.parse(stdout);
    expect(problems.filter(({ severity }) => severity === "error")).toEqual([]);
    expect(totals.errors).toBe(0);
  });

  test("names each operation once, and discriminates its unions", () => {
    const ids = Object.values(document.paths).flatMap((path) => Object.values(path).map((call) => call.operationId));
    expect(new Set(ids.filter(Boolean)).size).toBe(ids.length);
    expect(ids).toContain("deleteRoomSeatsBySeat");
    const fieldOf = (name) => document.components.schemas[name].discriminator.propertyName;
    expect(["Command", "Step", "Cue", "ViewChange"].map(fieldOf)).toEqual(["type", "kind", "kind", "collection"]);
  });

  test("lets any part of an answer gain a field", () => {
    const reached = new Set();
    const closed = (node) => {
      const text = JSON.stringify(node);
      const named = Array.from(text.matchAll(/#\/components\/schemas\/([\w.-]+)/g), ([, name]) => name);
      const further = named.filter((name) => !reached.has(name) && reached.add(name));
      const own = text.includes('"additionalProperties":false') ? [text.slice(0, 200)] : [];
      return [...own, ...further.flatMap((name) => closed(document.components.schemas[name]))];
    };
    const answers = Object.values(document.paths).flatMap((path) => Object.values(path).map((call) => call.responses));
    expect(answers.flatMap(closed)).toEqual([]);
    expect(reached).toContain("Ability");
  });

  test("says which bodies may be left out", () => {
    const isRequired = (path) => document.paths[`/api/rooms/{id}/${path}`].post.requestBody.required;
    expect([isRequired("seats"), isRequired("links/{which}")]).toEqual([true, false]);
  });

  test("lists every command of every ruleset", () => {
    const { Command, ...shapes } = document.components.schemas;
    const listed = Command.oneOf.map(({ $ref }) => shapes[$ref.split("/").at(-1)].properties.type.const);
    expect(listed.sort()).toEqual(
      [...new Set(rulesets.flatMap((ruleset) => [...fullRegistryOf(ruleset).keys()]))].sort(),
    );
  });

  test.each(rulesets.map(({ id }) => id))("describes what is really sent and answered in %s", async (game) => {
    const room = await randomRoom(server.url, game, 90);
    const commands = ["/api/rooms/{id}/commands", "post"];
    for (const { command, answer } of room.answers) {
      expect(faultsOf(answer, ...commands, "responses", answer.error ? "4XX" : 200)).toEqual([]);
      if (answer.entry) expect(faultsOf(JSON.parse(JSON.stringify(command)), ...commands, "requestBody")).toEqual([]);
    }
    const reads = Object.keys(document.paths).filter(
      (path) =>
        /^\/api\/(rulesets|rooms\/\{id\}\/\w+)$/.test(path) &&
        document.paths[path].get?.responses[200].content["application/json"],
    );
    expect(reads).toEqual(expect.arrayContaining(["/api/rooms/{id}/state", "/api/rooms/{id}/log"]));
    for (const { token } of [room.gm, room.players[0], room.spectator]) {
      for (const path of reads) {
        const response = await fetch(server.url + path.replace("{id}", room.id), {
          headers: { authorization: `Bearer ${token}` },
        });
        expect(faultsOf(await response.json(), path, "get", "responses", response.ok ? 200 : "4XX"), path).toEqual([]);
      }
    }
  });

  test("and the JSON Schemas tell right from wrong", async () => {
    const [command, entry, view] = await Promise.all(
      ["command", "entry", "view"].map(async (name) => ajv.compile(await fetchJson(`/api/schemas/${name}.json`))),
    );
    const room = await newRoom(server.url, { ruleset: "wawn", sample: true });
    const started = await room.play({ type: "start" });
    const state = await room.gm.state();
    expect([command({ type: "firstAid", actor: "a", target: "b" }), entry(started), view(state)]).toEqual([
      true,
      true,
      true,
    ]);
    expect([
      command({ type: "firstAid", actor: "a" }),
      entry({ ...started, ledger: [{}] }),
      view({ ...state, turn: 1 }),
    ]).toEqual([false, false, false]);
    expect(
      faultsOf({ type: "move", actor: "a", to: [1] }, "/api/rooms/{id}/commands", "post", "requestBody"),
    ).not.toEqual([]);
    expect(
      faultsOf({ entry: { ...started, seq: "1" } }, "/api/rooms/{id}/commands", "post", "responses", 200),
    ).not.toEqual([]);
  });
});

describe("the protocol version", () => {
  test.each([
    { sent: undefined, says: undefined },
    { sent: String(protocolVersion), says: undefined },
    { sent: String(protocolVersion + 1), says: "The server needs updating" },
    { sent: "latest", says: "must be a whole number" },
  ])("$sent", async ({ sent, says }) => {
    const { gm } = await newRoom(server.url);
    const response = await fetch(`${gm.url}/commands`, {
      method: "POST",
      headers: {
        authorization: `Bearer ${gm.token}`,
        "content-type": "application/json",
        ...(sent && { "affray-protocol": sent }),
      },
      body: JSON.stringify({ type: "chat", text: "Hello" }),
    });
    expect(response.headers.get("affray-protocol")).toBe(String(protocolVersion));
    expect((await response.json()).error).toEqual(says && { code: "invalid", message: expect.stringContaining(says) });
    expect((await gm.state()).seq).toBe(says ? 0 : 1);
  });

  test("is in every call that the SDK makes", async () => {
    const spy = vi.spyOn(globalThis, "fetch");
    onTestFinished(() => spy.mockRestore());
    await connect((await newRoom(server.url)).links.invite, { name: "Ann" });
    expect(new Set(spy.mock.calls.map(([, { headers }]) => headers["affray-protocol"]))).toEqual(
      new Set([String(protocolVersion)]),
    );
  });
});

test("an unknown query is refused before the call runs", async () => {
  const { gm } = await newRoom(server.url);
  const headers = { authorization: `Bearer ${gm.token}`, "content-type": "application/json" };
  for (const [method, path, body] of [
    ["POST", "/commands?dryRun=true", '{"type":"chat","text":"Hello"}'],
    ["POST", "/map?scene=a&dryRun", "A map"],
    ["DELETE", "?dryRun=true", "{}"],
    ["GET", "/log?after=0&dryRun=true"],
  ]) {
    const { error } = await (await fetch(gm.url + path, { method, headers, body })).json();
    expect(error).toEqual({ code: "invalid", message: expect.stringContaining('"dryRun"') });
  }
  expect(await gm.log()).toMatchObject({ entries: [] });
  for (const page of ["/?from=chat", "/api/docs?tag=Playing"])
    expect((await fetch(server.url + page)).status).toBe(200);
});

describe("a page on another origin", () => {
  const origin = "http://tool.example";
  const preflight = (path) =>
    fetch(server.url + path, {
      method: "OPTIONS",
      headers: { origin, "access-control-request-method": "POST", "access-control-request-headers": "authorization" },
    });

  test("may call with a token, and is never offered cookies", async () => {
    const { id, gm } = await newRoom(server.url);
    const { headers } = await preflight(`/api/rooms/${id}/commands`);
    expect(headers.get("access-control-allow-origin")).toBe("*");
    expect(headers.get("access-control-allow-headers")).toBe("authorization");
    expect(headers.has("access-control-allow-credentials")).toBe(false);
    const refused = await fetch(`${gm.url}/state`, { headers: { origin } });
    expect([refused.status, refused.headers.get("access-control-allow-origin")]).toEqual([401, "*"]);
  });

  test.each(["/api/rooms", "/api/imports"])("may not make tables through %s", async (path) => {
    expect((await preflight(path)).headers.has("access-control-allow-origin")).toBe(false);
  });
});
