import { expect, test } from "vitest";
import { ownD20 } from "../rulesets/own-d20/index.ts";
import { able, Duel, sword } from "../testing/duel.ts";
import { armed } from "../testing/fight.ts";
import { Skirmish } from "../testing/skirmish.ts";
import { formatHeadline } from "./headline.ts";

function hunt(profile) {
  const fight = new Skirmish();
  fight.add("Vera", [0, 0], { hp: 20, chp: 4 }, armed(profile, { name: "Rifle", range: "AR" }));
  fight.add("Hound", [5, 0], { hp: 16, chp: 4 });
  return fight;
}

const critical = { attack: [6], save: [1], damage: [4, 5, 5], critEffect: [5] };

test.each([
  { rolls: { attack: [2] }, reads: "Vera misses Hound." },
  { rolls: { attack: [6], save: [4] }, reads: "Vera hits Hound (saved)." },
  { rolls: { attack: [6], save: [2], damage: [1, 2, 3] }, reads: "Vera hits Hound for 6." },
  { rolls: { attack: [6], save: [2], damage: [6, 6, 6] }, reads: "Vera hits Hound for 18 (down)." },
  { rolls: { ...critical, critDamage: [1] }, reads: "Vera hits Hound for 14 (critical: Bleeding)." },
  { rolls: { ...critical, critDamage: [4] }, reads: "Vera hits Hound for 14 and 2 CHP (critical: Bleeding)." },
  { rolls: { attack: [4] }, modifier: -2, reads: "Vera (at −2) misses Hound." },
  { profile: "NDM | LUZ", rolls: { attack: [6] }, reads: "Vera hits Hound (Illuminated)." },
  {
    profile: "4 EXP-DMG",
    rolls: { save: [2, 6], frags: [1] },
    reads: "Vera uses Rifle on Hound. Hound takes 4.",
  },
  { profile: "NDM | SMK+", rolls: { attack: [1] }, reads: "Vera misses Hound. Smoke forms for 2 rounds." },
])("$reads", ({ profile = "3d6 DMG", rolls, modifier, reads }) => {
  expect(hunt(profile).attack("Vera", "Hound", rolls, { modifier }).text).toBe(reads);
});

test("a crowded line counts the rest, and still says whose turn it is", () => {
  const fight = new Skirmish().squad("a", "b", "c", "d", "e", "f");
  fight.start("a");
  expect(fight.damage([0, 5], "NDM | AOE-SR/SD (1 DMG)").text).toBe(
    "Something strikes (0, 5). A cloud forms for 1 round. a takes 1 from Cloud at (0, 5). b takes 1. c takes 1. d takes 1. And 2 more.",
  );
  for (const y of [20, 25]) fight.damage([20, y], "NDM | SMK");
  expect(fight.endTurn().text).toBe(
    "a is done. Round 2. A cloud at (0, 5) clears. Smoke at (20, 20) clears. And 1 more change. a's turn.",
  );
});

const deed = (text, focus) => ({ text, focus, doer: "Gob" });

test.each([
  {
    clauses: [deed("Gob moves 3 squares"), deed("Gob hits Ann", "Ann"), deed("Gob misses Bob")],
    reads: "Gob moves 3 squares, hits Ann for 5, and misses Bob.",
  },
  {
    clauses: [deed("Gob hits Ann"), deed("Gob uses Trip on Ann"), deed("Gob hits Ann"), deed("Gob hits Ann")],
    reads: "Gob hits Ann, uses Trip on Ann, and hits Ann twice. Ann takes 5.",
  },
  {
    clauses: [deed("Gob moves 1 square"), { text: "Gob 2 uses Shove" }, deed("Gob hits Ann", "Ann")],
    reads: "Gob moves 1 square. Gob 2 uses Shove. Gob hits Ann for 5.",
  },
  { clauses: [deed("Someone hits Ann", "Ann")], reads: "Someone hits Ann for 5." },
])("a whole turn reads $reads", ({ clauses, reads }) => {
  const ledger = [{ title: "Damage", subject: { id: "Ann", name: "Ann" }, steps: [{ kind: "dealt", amount: 5 }] }];
  expect(formatHeadline({ clauses, ledger })).toBe(reads);
});

test("what a turn did is told before the next begins, and apart from what its start does", () => {
  const fight = new Duel({}, ownD20);
  fight.foe("a", [0, 0], { ...sword(), ...able({ actions: 3, do: [{ strike: "w", extra: "9 fire" }] }) });
  fight.hero("b", [1, 0]);
  fight.start("a", "b");
  fight.damage("b", "2 persistent acid");
  expect(fight.play({ type: "autoplay", actor: "a", rolls: { attack: [12] } }).text).toBe(
    "a uses Knack on b and hits b. b takes 13 from Weapon. b's turn. b takes 2 from Persistent Acid.",
  );
});

test("a blast's line gives its places to the critical and the wounded before those who saved", () => {
  const about = (name, ...steps) => ({ title: "Grenade", subject: { id: name, name }, steps });
  const save = (mark) => ({ kind: "tested", label: "Save", dice: [], outcome: "", mark });
  const ledger = [
    ...["a", "b", "c", "d"].map((name) => about(name, save("saved"))),
    about("e", { kind: "dealt", amount: 3 }),
    about("f", save("critical"), { kind: "dealt", amount: 9 }),
  ];
  expect(formatHeadline({ clauses: [{ text: "Vera uses Grenade" }], ledger })).toBe(
    "Vera uses Grenade. a: saved. b: saved. e takes 3. f takes 9 (critical). And 2 more.",
  );
});

test("damage at a turn's start names its causes", () => {
  const fight = new Skirmish().squad("a", "b");
  fight.start("a", "b");
  for (const name of ["bleeding", "burning"]) fight.play({ type: "condition", target: "b", name });
  expect(fight.endTurn().text).toMatch(/b's turn\. b takes \d+ from Bleeding and Burning\.$/);
});

test.each([
  { titles: ["Fragment 1 of 2", "Fragment 2 of 2"], reads: "a takes 2 from Fragments." },
  { titles: ["Damage", "Fragment 1 of 2"], reads: "a takes 2." },
  { titles: ["Bleeding", "Burning", "Poisoned"], reads: "a takes 3 from Bleeding, Burning and more." },
])("$titles reads $reads", ({ titles, reads }) => {
  const ledger = titles.map((title) => ({
    title,
    subject: { id: "a", name: "a" },
    steps: [{ kind: "dealt", amount: 1 }],
  }));
  expect(formatHeadline({ clauses: [], ledger })).toBe(reads);
});
