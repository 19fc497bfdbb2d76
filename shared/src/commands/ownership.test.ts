import { expect, test } from "vitest";
import { wawn } from "../rulesets/wawn/index.ts";
import { Fight, spectator } from "../testing/fight.ts";
import { Skirmish } from "../testing/skirmish.ts";

const sheet = { hp: 50, chp: 10, hitOn: 1 };
const potion = { id: "p", name: "Potion", amount: 1, uses: 2 };
const grenades = { id: "g", name: "Grenades", max: 3 };
const roar = { id: "r", name: "Roar", text: "Roars.", spends: { g: 1 }, recharge: "1d4" };
const edit = (fields, target = "a") => ({ type: "edit", target, ...fields });
const lastLine = (fight, member) => fight.log(member).at(-1).text;

test("a player's edit is told in words to the GM, who can undo it, and only a new name to the others", () => {
  const fight = new Skirmish().duel();
  const before = fight.combatant("a");
  const weapons = [{ ...before.weapons[0], profile: "6 DR-DMG" }];
  const unaware = fight.log(spectator).length;
  fight.play(edit({ weapons, items: [potion], notes: "I am the traitor" }), fight.ann);
  expect(lastLine(fight)).toBe(
    "Ann edits a: Weapon (Profile 5 DR-DMG → 6 DR-DMG); new item Potion (1); notes changed.",
  );
  expect(fight.log(spectator)).toHaveLength(unaware);

  const changes = { name: "Vera", sheet: { ...sheet, hp: 60 }, weapons: [], resources: [grenades], abilities: [roar] };
  fight.play(edit(changes), fight.ann);
  expect(lastLine(fight)).toBe(
    "Ann edits a: renamed Vera; HP 50 → 60; Weapon removed; new resource Grenades (3); and 1 more.",
  );
  expect(fight.ledger()).toMatch(/New ability Roar.*Roar: .*1 from Grenades/s);
  expect([lastLine(fight, fight.bob), fight.hp("a")]).toEqual(["a is now called Vera.", 60]);
  fight.play({ type: "settings", settings: { openSheets: true } });
  expect(fight.everything(fight.bob)).not.toContain("traitor");
  expect(fight.combatant("a", fight.ann).notes).toBe("I am the traitor");
  for (let step = 0; step < 3; step++) fight.play({ type: "undo" });
  expect(fight.combatant("a")).toEqual(before);
});

test.each([
  { what: "another's combatant", command: edit({ name: "Fool" }, "b"), code: "forbidden" },
  { what: "a hidden combatant", command: edit({ name: "Fool" }, "lurker"), code: "not-found" },
  { what: "more HP while hurt", command: edit({ sheet: { ...sheet, hp: 90 } }), code: "forbidden" },
  { what: "less HP while hurt", command: edit({ sheet: { ...sheet, hp: 1 } }), code: "forbidden" },
  { what: "the rest of the sheet while hurt", command: edit({ sheet: { ...sheet, hitOn: 2 } }) },
  { what: "a potion back", command: edit({ items: [potion] }), code: "forbidden" },
  { what: "a potion back under a new id", command: edit({ items: [{ ...potion, id: "q" }] }), code: "forbidden" },
  { what: "no potions", command: edit({ items: [] }) },
  { what: "more grenades", command: edit({ resources: [{ ...grenades, max: 9 }] }), code: "forbidden" },
  { what: "grenades each turn", command: edit({ resources: [{ ...grenades, refills: "turn" }] }), code: "forbidden" },
  { what: "a fresh roar", command: edit({ abilities: [{ ...roar, id: "s" }] }), code: "forbidden" },
  { what: "the enemy's side", command: edit({ side: "Foes" }), code: "forbidden" },
  { what: "darkvision", command: edit({ darkvision: 30 }), code: "forbidden" },
  { what: "a handout as a picture", command: edit({ picture: "handout-1" }), code: "invalid" },
  { what: "an icon", command: edit({ picture: "icon-wolf-head" }) },
  { what: "a path as an icon", command: edit({ picture: "icon-../api" }), code: "invalid" },
  { what: "a picture", command: edit({ picture: "picture-1" }) },
])("a player who asks for $what gets $code, and nothing is won back", ({ command, code }) => {
  const fight = new Skirmish().duel();
  fight.soldier("lurker", [9, 9], { hidden: true });
  fight.play(edit({ items: [potion], resources: [grenades], abilities: [roar] }));
  fight.damage("a", "11 DR-DMG");
  fight.start("a", "b");
  fight.play({ type: "use", actor: "a", ability: "r" });
  fight.play({ type: "heal", actor: "a", item: "p", target: "a", force: true });
  expect(fight.refusal(command, fight.ann)).toBe(code);
  expect([fight.hp("a"), fight.combatant("a").resources.g.value]).toEqual([40, 2]);
});

test("no run of edits mends silent damage, or looks different for it", () => {
  const [hurt, unhurt] = ["25 cold | silent", undefined].map((profile) => {
    const fight = new Fight(wawn);
    const ann = fight.seat("Ann");
    fight.add("a", [0, 0], { health: 30, ac: 10 }, { controller: ann.seat });
    if (profile) fight.damage("a", profile);
    for (const health of [1, 40, 30]) fight.play(edit({ sheet: { health, ac: 10 } }), ann);
    return { told: fight.everything(ann), health: fight.pools("a").health };
  });
  expect([hurt.health, hurt.told]).toEqual([5, unhurt.told]);
});

test("a driver's edit leaves the crew aboard", () => {
  const fight = new Skirmish().duel();
  fight.add("truck", [8, 8], { res: 20, vehicle: { crew: ["b"] } }, { controller: fight.ann.seat });
  fight.play(edit({ sheet: { ...fight.combatant("truck", fight.ann).sheet, res: 25 } }, "truck"), fight.ann);
  expect(fight.combatant("truck").sheet).toMatchObject({ res: 25, vehicle: { crew: ["b"] } });
});

test("a player makes one character, on ground that is known, unless the GM has turned that off", () => {
  const fight = new Skirmish();
  const make = (at) => fight.refusal({ type: "add", name: "Vera", at, sheet, notes: "New" }, fight.ann);
  fight.soldier("b", [0, 0], { controller: fight.bob.seat });
  fight.wall([5, 0], [5, 30]);
  fight.play({ type: "editScene", sight: "party" });
  expect([make([9, 9]), make([1, 1]), make([2, 2])]).toEqual(["forbidden", undefined, "forbidden"]);
  fight.play({ type: "undo" });
  fight.play({ type: "settings", settings: { playersEdit: false } });
  expect([make([1, 1]), fight.refusal(edit({ name: "Bo" }, "b"), fight.bob)]).toEqual(["forbidden", "forbidden"]);
});
