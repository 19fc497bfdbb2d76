import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { promisify } from "node:util";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { startTestServer } from "../server/src/testing/in-process.ts";
import { addOf, newRoom } from "../server/src/testing/rooms.ts";

const run = promisify(execFile);
let server;
beforeAll(async () => {
  server = await startTestServer();
});
afterAll(() => server.close());

test("the Python client shows options and odds, and plays a fight to its end", async () => {
  const playing = run("python3", ["-I", "examples/client.py", server.url]);
  playing.child.stdin.end("nonsense\n1\n");
  const { stdout } = await playing;
  expect(stdout).toMatch(/^ +\d+\. .*: \d+% to hit, [\d.]+ damage/m);
  expect(stdout).toContain("That is neither an option nor a square in reach.");
  expect(stdout).toMatch(/^Left standing: /m);
});

test("the chat bridge posts a turn as text, within a webhook's limits", async () => {
  const posts = [];
  let calls = 0;
  const webhook = createServer(async (request, response) => {
    const body = await json(request);
    if (++calls === 1) return response.writeHead(429, { "retry-after": "0" }).end();
    posts.push(body);
    response.writeHead(204).end();
  }).listen(0, "127.0.0.1");
  await once(webhook, "listening");
  onTestFinished(() => webhook.close());
  const url = `http://127.0.0.1:${webhook.address().port}`;

  const room = await newRoom(server.url);
  await room.play(addOf("a", [0, 0], { name: "@everyone ```" }), addOf("b", [2, 0]), {
    type: "start",
    order: ["a", "b"],
  });
  await expect(run(process.execPath, ["examples/chat-bridge.mjs", room.links.gm, url])).rejects.toThrow(/secrets/);
  const bridge = spawn(process.execPath, ["examples/chat-bridge.mjs", room.links.spectator, url]);
  onTestFinished(async () => {
    bridge.kill();
    await once(bridge, "close");
  });
  await once(bridge.stdout, "data");
  const chat = (text) => ({ type: "chat", text });
  await room.play(chat("Hello"), { type: "damage", target: "a", profile: "1 DR-DMG" }, chat("é".repeat(2_000)));
  await room.play(chat("Bye"), { type: "endTurn", actor: "a" });

  const whole = () => posts.map(({ content }) => content).join("");
  await expect.poll(whole).toMatch(/Hello.*@everyone.*Bye/s);
  expect(whole().match(/é/g)).toHaveLength(2_000);
  for (const { content, allowed_mentions } of posts) {
    expect(content.length).toBeLessThanOrEqual(2_000);
    expect(content.split("```")).toEqual(["", expect.any(String), ""]);
    expect(allowed_mentions).toEqual({ parse: [] });
  }
});
