import { registryOf } from "@affray/shared/commands/registry";
import { readCommand } from "@affray/shared/engine/dispatch";
import { rulesets } from "@affray/shared/rulesets/index";
import { playRandomFight } from "@affray/shared/testing/random-fight";
import fc from "fast-check";
import { expect, test } from "vitest";
import { compiledBookOf } from "./compiled-book.ts";

const oddValues = [
  ...[null, true, 0, -0, -1, 0.5, 301, 2 ** 53, Infinity, [], [1], [1, 2], [1, 2, 3], {}, { type: "rest" }],
  ...["", " ", " Padded ", "a\ud83d", "😀".repeat(41), "😀".repeat(81), "x".repeat(81), ` ${"x".repeat(80)} `],
];
const oddKeys = ["__proto__", "constructor", "toString", "0", "key", "rolls", "scene", "damage"];

/** The value with one part of it dropped, replaced or given a stray neighbour, or with its fields in reverse. */
function spoiled(value, pick) {
  if (typeof value !== "object" || value === null) return pick(oddValues);
  const fields = Object.entries(value);
  const index = pick([0, ...fields.keys()]);
  const [name, part] = fields[index] ?? [pick(oddKeys), null];
  const deeper = () => fields.toSpliced(index, 1, [name, spoiled(part, pick)]);
  const changed = pick([
    deeper,
    deeper,
    () => fields.toSpliced(index, 1, [name, pick(oddValues)]),
    () => fields.toSpliced(index, 1),
    () => [...fields, [pick(oddKeys), pick([part, pick(oddValues)])]],
    () => fields.toReversed(),
  ])();
  return Array.isArray(value) ? changed.map(([, each]) => each) : Object.fromEntries(changed);
}

test.each(rulesets)("compiled checks read and refuse the commands of $name just as plain ones do", (ruleset) => {
  const commands = [...ruleset.sample.commands];
  playRandomFight(ruleset, 1, 400, (send, { command }) => commands.push(JSON.parse(JSON.stringify(command))) && send());
  const outcomes = new Set();
  const property = fc.property(fc.noBias(fc.constantFrom(...commands)), fc.gen(), (command, draw) => {
    const input = spoiled(command, (list) => list[draw(() => fc.noBias(fc.nat(list.length - 1)))]);
    const [compiled, plain] = [compiledBookOf, registryOf].map((registry) => {
      const parsed = readCommand(registry(ruleset), input);
      return parsed.error ?? parsed.command;
    });
    expect(compiled).toStrictEqual(plain);
    expect(JSON.stringify(compiled)).toBe(JSON.stringify(plain));
    outcomes.add(plain.code ?? "read");
  });
  fc.assert(property, { seed: 1, numRuns: 1_500, endOnFailure: true });
  expect([...outcomes].sort()).toEqual(["invalid", "read", "too-large"]);
});
