import { once } from "node:events";
import { request } from "node:http";
import { json } from "node:stream/consumers";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { startTestServer } from "../testing/in-process.ts";

const tunnel = { "x-forwarded-for": "192.0.2.1", "x-forwarded-proto": "https" };

describe.each([
  {
    setUp: "by default",
    config: {},
    served: [
      { host: "localhost:PORT" },
      { host: "LOCALHOST.:PORT" },
      { host: "table.localhost:8080" },
      { host: "[::1]:PORT" },
      { host: "192.168.1.5:8080" },
      { host: "tunnel.example", origin: "https://tunnel.example", ...tunnel },
    ],
    refused: [
      { host: "evil.example:PORT", origin: "http://evil.example:PORT" },
      { host: "evil.example" },
      { host: "localhost.evil.example:PORT" },
      { host: "127.0.0.1.evil.example:PORT" },
      { host: "evil.example:PORT", "x-forwarded-host": "localhost", ...tunnel },
      { host: "evil.example:8080", origin: "http://evil.example:8080", ...tunnel },
      { host: "evil.example:8080", origin: "null", ...tunnel },
    ],
  },
  {
    setUp: "with a public address",
    config: { publicUrl: "https://table.example.org" },
    served: [{ host: "table.example.org" }, { host: "127.0.0.1:PORT", origin: "https://table.example.org" }],
    refused: [{ host: "evil.example:PORT" }],
  },
  {
    setUp: "with a trusted proxy",
    config: { trustedProxies: ["127.0.0.1"] },
    served: [{ host: "table.example.org", origin: "http://table.example.org", "x-forwarded-for": "192.0.2.1" }],
    refused: [{ host: "evil.example:PORT", ...tunnel }],
  },
  {
    setUp: "on every network",
    config: { host: "0.0.0.0" },
    served: [
      { host: "192.168.1.5:PORT" },
      { host: "study-pc:PORT" },
      { host: "Laptop.local:PORT" },
      { host: "laptop.tail1234.ts.net:PORT" },
      { host: "tunnel.example", origin: "https://tunnel.example", ...tunnel },
    ],
    refused: [{ host: "evil.example:PORT" }, { host: "local.evil.example:PORT", ...tunnel }],
  },
])("a server $setUp", ({ config, served, refused }) => {
  let server;
  beforeAll(async () => {
    server = await startTestServer(config);
  });
  afterAll(() => server.close());

  /** Making a table, loading the page and opening a socket. */
  function tryEverything(given) {
    const headers = JSON.parse(JSON.stringify(given).replaceAll("PORT", server.port));
    const send = (path, method, more, body) => {
      const call = request(server.url + path, { method, headers: { ...headers, ...more }, agent: false }).end(body);
      const upgraded = once(call, "upgrade").then(([response, socket]) => socket.destroy() && [response]);
      return Promise.race([once(call, "response"), upgraded]).then(([response]) => response);
    };
    const key = { "sec-websocket-version": "13", "sec-websocket-key": Buffer.alloc(16).toString("base64") };
    return Promise.all([
      send("/api/rooms", "POST", { "content-type": "application/json" }, '{"ruleset":"wawn"}'),
      send("/", "GET"),
      send("/process/room", "GET", { connection: "upgrade", upgrade: "websocket", ...key }),
    ]);
  }

  test.each(served)("serves %j", async (headers) => {
    expect((await tryEverything(headers)).map((response) => response.resume().statusCode)).toEqual([201, 200, 101]);
  });

  test.each(refused)("refuses %j, and says what to do", async (headers) => {
    for (const response of await tryEverything(headers)) {
      expect(response.statusCode).toBe(403);
      expect((await json(response)).error.message).toMatch(/evil\.example.*AFFRAY_PUBLIC_URL/);
    }
  });
});
