import fc from "fast-check";
import { expect, test } from "vitest";
import { parseChatLine } from "./chat-line.ts";

const seats = [{ seat: "s1", name: "Ann" }];

test.each([
  { line: "/tell ann run", means: { type: "chat", text: "run", secret: true, to: "s1" } },
  { line: "/whisper Ann is lying", means: { type: "chat", text: "Ann is lying", secret: true } },
  { line: " hello ", means: { type: "chat", text: "hello", secret: false } },
  { line: "/w the door is trapped", means: { type: "chat", text: "the door is trapped", secret: true } },
  { line: "/roll 2d6 + 3", means: { type: "roll", dice: "2d6 + 3", secret: false } },
  { line: "/R 1d8 slashing + 3", means: { type: "roll", dice: "1d8 slashing + 3", secret: false } },
  { line: "/gmroll 1d20 # lying", means: { type: "roll", dice: "1d20 # lying", secret: true } },
])("$line", ({ line, means }) => {
  expect(parseChatLine(line, { secret: false }, seats)).toEqual(means);
});

test.each([
  { line: "/wisper I am the traitor", says: "There is no /wisper" },
  { line: "/roll", says: "needs dice" },
])("$line is refused", ({ line, says }) => {
  expect(parseChatLine(line, { secret: false }, seats).error.message).toContain(says);
});

test("nothing typed in private is sent in public", () => {
  const lines = fc
    .tuple(fc.constantFrom("", "/", "/r ", "/w ", "/tell Ann "), fc.string())
    .map((parts) => parts.join(""));
  fc.assert(
    fc.property(lines, (line) => {
      const parsed = parseChatLine(line, { secret: true }, seats);
      expect("error" in parsed || parsed.secret).toBe(true);
    }),
    { seed: 1 },
  );
});
