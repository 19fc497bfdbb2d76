import { rulesets } from "@affray/shared/rulesets/index";
import { expect, onTestFinished, test } from "vitest";
import { startTestServer } from "../testing/in-process.ts";
import { addOf, connect, newRoom } from "../testing/rooms.ts";

test("an exception in the rules is a 500 that the SDK does not retry, and changes nothing", async () => {
  const game = rulesets.find(({ id }) => id === "crimson-blues");
  const server = await startTestServer({}, { rulesets: [{ ...game, rest: () => expect.unreachable("A bug") }] });
  onTestFinished(() => server.close());
  const room = await newRoom(server.url);
  const { seq } = await room.play(addOf("a", [0, 0]));
  const rest = { type: "rest", length: "long", target: "a" };
  const response = await fetch(`${room.gm.url}/commands`, {
    method: "POST",
    headers: { authorization: `Bearer ${room.tokens.gm}`, "content-type": "application/json" },
    body: JSON.stringify(rest),
  });
  expect([response.status, (await response.json()).error.code]).toEqual([500, "internal"]);
  const table = await connect(room.links.gm);
  expect((await table.send(rest)).error.code).toBe("internal");
  expect((await table.send({ type: "chat", text: "Still here" })).seq).toBe(seq + 1);
});
