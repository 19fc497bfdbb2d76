import { gunzipSync, gzipSync } from "node:zlib";
import { openingOf } from "@affray/shared/commands/opening";
import { seededDice } from "@affray/shared/dice/seeded-dice";
import { loadCheckpoint } from "@affray/shared/engine/checkpoint";
import { limits } from "@affray/shared/limits";
import { LocalTable } from "@affray/shared/local-table";
import { rulesets } from "@affray/shared/rulesets/index";
import { snapshotOf, stateOf } from "@affray/shared/state/state";
import { playRandomFight, randomCommand } from "@affray/shared/testing/random-fight";
import { spectator } from "@affray/shared/visibility/audience";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { decode, encode, foundingOf } from "../../store/documents.ts";
import { linesIn, parseExport as parse, sealed } from "../../testing/archives.ts";

function linesOfFight(ruleset, seed, length) {
  const { fight, players } = playRandomFight(ruleset, seed, length);
  const documents = [
    encode("founding", foundingOf(ruleset.id, openingOf(ruleset, {}))),
    ...fight.entries.map((entry) => encode("entry", entry)),
  ];
  const seats = players.map(({ seat, name }) => ({ id: seat, name }));
  return { fight, lines: [...documents.map((text) => JSON.parse(text)), { seats }] };
}

const file = await sealed(linesOfFight(rulesets[0], 1, 40).lines);
const text = gunzipSync(file).toString();

test.each(rulesets)("whatever is played in $id reads back to the same state", async (ruleset) => {
  for (const seed of [1, 2]) {
    const { fight, lines } = linesOfFight(ruleset, seed, 250);
    const { error, ...contents } = await parse(await sealed(lines));
    expect(error).toBeUndefined();
    const { state, head } = JSON.parse(
      JSON.stringify({ ...fight.checkpoint, state: snapshotOf(fight.checkpoint.state) }),
    );
    const snapshot = decode("snapshot", contents.snapshot);
    expect([stateOf(snapshot.state), snapshot.head]).toEqual([stateOf(state), head]);
  }
});

function resealed(change) {
  const lines = linesIn(file);
  change(lines);
  return sealed(lines);
}

const firstCombatant = (lines) =>
  lines.flatMap(({ entry }) => entry?.changes ?? []).find(({ after }) => after?.sheet).after;
const firstMove = (lines) =>
  lines.flatMap(({ entry }) => entry?.changes ?? []).find(({ before, after }) => before?.at && after && !after.name);

test.each([
  { what: "nothing", bytes: () => Buffer.alloc(0), says: "cut short" },
  { what: "a picture", bytes: () => Buffer.from("\x89PNG\r\n\x1a\n"), says: "not a file that Affray wrote" },
  { what: "another program's gzip", bytes: () => gzipSync('{"name":"x"}\n'), says: "not a file that Affray wrote" },
  { what: "half a file", bytes: () => file.subarray(0, file.length / 2), says: "cut short" },
  { what: "no checksum", bytes: () => gzipSync(text.replace(/.*\n$/, "")), says: "cut short" },
  { what: "an edited name", bytes: () => gzipSync(text.replace('"name":"Bob"}]', '"name":"Rob"}]')), says: "checksum" },
  { what: "two files in one", bytes: () => Buffer.concat([file, file]), says: "follows its checksum" },
  {
    what: "a newer container",
    bytes: () => gzipSync(text.replace('"version":1', '"version":2')),
    says: "newer version",
  },
  { what: "newer records", bytes: () => gzipSync(text.replace(/"format":\d+/, '"format":99')), says: "newer version" },
  { what: "a backup", bytes: () => sealed([], "backup"), says: "affray restore" },
  { what: "no table", bytes: () => sealed([]), says: "holds no table" },
  { what: "a lost entry", bytes: () => resealed((lines) => lines.splice(3, 1)), says: "entry 3 is missing" },
  { what: "no seats", bytes: () => resealed((lines) => lines.pop()), says: "has no end" },
  {
    what: "a seat called gm",
    bytes: () => resealed((lines) => lines.at(-1).seats.push({ id: "gm", name: "x" })),
    says: "not a seat's id",
  },
  {
    what: "a lost scene",
    bytes: () => resealed(([{ founding }]) => founding.opening.scenes.pop()),
    says: "live scene is missing",
  },
  {
    what: "a combatant with no place",
    bytes: () => resealed((lines) => delete firstCombatant(lines).at),
    says: '"at" is missing',
  },
  {
    what: "an edit from a value that was never there",
    bytes: () => resealed((lines) => Object.assign(firstMove(lines).before, { at: [39, 29] })),
    says: "does not follow",
  },
  {
    what: "an edit that undo would not take back",
    bytes: () => resealed((lines) => Object.assign(firstMove(lines).after, { name: "Changeling" })),
    says: "does not follow",
  },
  {
    what: "another game's records",
    bytes: () => resealed(([{ founding }]) => Object.assign(founding, { ruleset: "wawn" })),
    says: "does not fit",
  },
  {
    what: "endless nesting",
    bytes: () => gzipSync(text.replace(/"format":\d+/, `"x":${"[".repeat(1e5)}${"]".repeat(1e5)}`)),
    says: "line 2",
  },
])("$what is refused: $says", async ({ bytes, says }) => {
  expect((await parse(await bytes())).error).toEqual({ code: "invalid", message: expect.stringContaining(says) });
});

test("a small file that unpacks past the limit, or to one endless line, is refused", async () => {
  const bomb = Buffer.concat(Array(2_000).fill(gzipSync(Buffer.alloc(2 ** 20, " "))));
  const refusalWithin = async (mostBytes) => (await parse(bomb, mostBytes)).error;
  expect(await refusalWithin(2 ** 23)).toEqual({ code: "too-large", message: expect.stringContaining("most 8 MB") });
  expect(await refusalWithin(2 ** 32)).toEqual({ code: "too-large", message: expect.stringContaining("One entry") });
});

test("a line that would be slow to parse is refused unparsed", async () => {
  const heavy = gzipSync(text.replace(/"format":\d+/, `"x":[${"{},".repeat(limits.importLineValues / 2)}0]`));
  expect((await parse(heavy)).error).toEqual({
    code: "too-large",
    message: expect.stringContaining("6,000,000 values"),
  });
});

describe("the parser never throws", () => {
  test("on any bytes, packed or not", async () => {
    await fc.assert(
      fc.asyncProperty(fc.uint8Array(), fc.array(fc.jsonValue()), async (bytes, values) => {
        for (const input of [bytes, gzipSync(bytes), await sealed(values)])
          expect(await parse(input)).toHaveProperty("error");
      }),
      { seed: 1, numRuns: 100 },
    );
  });

  test("on a changed byte, and takes no changed contents", async () => {
    const whole = await parse(file);
    await fc.assert(
      fc.asyncProperty(fc.nat(file.length - 1), fc.integer({ min: 1, max: 255 }), async (at, flip) => {
        const result = await parse(file.map((byte, index) => (index === at ? byte ^ flip : byte)));
        expect(result).toEqual(result.error ? { error: { code: "invalid", message: expect.any(String) } } : whole);
      }),
      { seed: 2, numRuns: 60 },
    );
  });

  function slotsIn(value) {
    if (typeof value !== "object" || value === null) return [];
    return Object.keys(value).flatMap((key) => [[value, key], ...slotsIn(value[key])]);
  }

  const oddValue = fc.oneof(
    fc.constantFrom(undefined, null, 0, 1, 2, -1, 0.5, 299, 1e9, "", "a", "b", "main", "__proto__", true, [], {}),
    fc.jsonValue({ maxDepth: 1 }),
  );

  test.each(rulesets)("on a forged $id file, and whatever it lets in can be played", async (ruleset) => {
    const { fight } = playRandomFight(ruleset, 5, 120);
    const founding = encode("founding", { ruleset: ruleset.id, opening: snapshotOf(fight.checkpoint.state) });
    const forgeable = [[JSON.parse(founding), { seats: [] }], linesOfFight(ruleset, 6, 14).lines];
    let accepted = 0;
    await fc.assert(
      fc.asyncProperty(fc.constantFrom(0, 0, 1), fc.noBias(fc.nat()), oddValue, async (which, index, value) => {
        const lines = structuredClone(forgeable[which]);
        const slots = lines.flatMap(slotsIn);
        const [holder, key] = slots[index % slots.length];
        holder[key] = value;
        const { error, ...contents } = await parse(await sealed(lines));
        if (error) return;
        accepted++;
        const table = new LocalTable(ruleset, seededDice(1));
        table.checkpoint = loadCheckpoint(decode("snapshot", contents.snapshot));
        table.entries.push(...contents.entries.map(({ document }) => decode("entry", document)));
        const random = seededDice(index);
        for (let step = 0; step < 15; step++) table.send(randomCommand(table.view(), ruleset, [], random).command);
        expect(table.log(spectator)).toHaveLength(table.view(spectator).seq);
      }),
      { seed: 3, numRuns: 70 },
    );
    expect(accepted).toBeGreaterThan(0);
  });
});
