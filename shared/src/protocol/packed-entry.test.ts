import { expect, test } from "vitest";
import { rulesets } from "../rulesets/index.ts";
import { gm, spectator } from "../testing/fight.ts";
import { playRandomFight } from "../testing/random-fight.ts";
import { packEntry, unpackEntry } from "./packed-entry.ts";

test.each(rulesets)("every entry of a random $name fight unpacks to what was packed", (ruleset) => {
  const { fight, players } = playRandomFight(ruleset, 5, 300);
  const entries = [gm, spectator, ...players].flatMap((member) => fight.log(member));
  expect(entries.length).toBeGreaterThan(300);
  for (const entry of entries) expect(unpackEntry(JSON.parse(JSON.stringify(packEntry(entry))))).toEqual(entry);
});

test("the packed order, which clients of this protocol version rely on, stays as it is", () => {
  const step = {
    kind: "tested",
    label: "Save",
    dice: [{ sides: 6, face: 1 }],
    needs: 4,
    outcome: "fails",
    mark: "critical",
  };
  const ledger = [{ title: "Rifle", subject: { id: "b", name: "Hound" }, steps: [step] }];
  const entry = {
    seq: 3,
    time: 9,
    type: "attack",
    text: "Hit.",
    by: { seat: null, name: "GM" },
    ledger,
    cues: [],
    changes: [],
  };
  const packedStep = [0, "Save", [[6, 1]], "fails", null, null, null, 4, null, 0];
  expect(packEntry(entry)).toEqual([
    3,
    9,
    "attack",
    "Hit.",
    [["Rifle", [packedStep], ["b", "Hound"]]],
    [],
    [],
    [null, "GM"],
  ]);
});
