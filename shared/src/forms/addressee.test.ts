import { expect, test } from "vitest";
import { splitAddressee } from "./addressee.ts";

const seats = ["Ann", "Ann (2)", "Zoë Park", "Bo Li", "Bo Wu"].map((name) => ({ seat: name, name }));

test.each([
  { line: "ann watch  the door", means: { to: "Ann", text: "watch  the door" } },
  { line: "Ann (2) hello", means: { to: "Ann (2)", text: "hello" } },
  { line: " @zoe: run", means: { to: "Zoë Park", text: "run" } },
  { line: "Bo  Wu, run", means: { to: "Bo Wu", text: "run" } },
  { line: "gm I steal it", means: { text: "I steal it" } },
])("$line", ({ line, means }) => {
  expect(splitAddressee(line, seats)).toEqual(means);
});

test.each([
  { line: "Bo run", says: "for: Bo Li or Bo Wu." },
  { line: "Anne run", says: "for: GM, Ann, " },
  { line: "Ann", says: "something to say to Ann" },
])("$line is refused", ({ line, says }) => {
  expect(splitAddressee(line, seats).error.message).toContain(says);
});
