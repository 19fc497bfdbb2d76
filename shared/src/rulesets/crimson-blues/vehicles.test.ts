import { expect, test } from "vitest";
import { attackOf, spectator } from "../../testing/fight.ts";
import { Skirmish } from "../../testing/skirmish.ts";

const crew = ["x", "y", "z"];

function crewed(vehicle = {}, more = {}) {
  const fight = new Skirmish().squad(...crew, "foe");
  fight.add("v", [5, 5], { res: 40, arm: 2, mov: 7, vehicle: { crew, ...vehicle } }, more);
  return fight;
}

const critical = (fight, ...critEffect) => fight.damage("v", "6 DMG | 2 PEN", { save: [1, 2], critEffect });
const hpOfCrew = (fight) => crew.map((id) => fight.hp(id));

test("crew ride along, out of reach of shots, blasts and clouds", () => {
  const fight = crewed();
  fight.walk("v", [6, 5]);
  expect(fight.combatant("x")).toMatchObject({ at: [6, 5], aboard: "v" });
  expect(fight.refusal(attackOf("foe", "x"))).toBe("no-line-of-sight");
  fight.damage([6, 5], "5 EXP-DMG | 2 PEN | NFR | AOE-CR/LD (3 DMG)", { save: [2] });
  fight.start("x");
  expect([fight.pools("v"), hpOfCrew(fight)]).toEqual([{ res: 32 }, [50, 50, 50]]);
});

test("a crew member who moves climbs out", () => {
  const fight = crewed();
  expect(fight.walk("y", [6, 5]).text).toBe("y climbs out and moves 1 square.");
  expect(fight.combatant("v").sheet.vehicle.crew).toEqual(["x", "z"]);
  expect(fight.refusal(attackOf("foe", "y"))).toBeUndefined();
});

test.each([
  { down: [], faces: [4, 3], hp: [50, 50, 44] },
  { down: ["x"], faces: [5, 1], hp: [50, 44, 50] },
  { down: ["x", "y"], faces: [6, 99], hp: [50, 50, 44] },
  { down: ["x", "y", "z"], faces: [6], hp: [50, 50, 50] },
])("a Crew Hit with $down down and dice of $faces leaves $hp", ({ down, faces, hp }) => {
  const fight = crewed();
  for (const target of down) fight.play({ type: "set", target, status: "down" });
  critical(fight, ...faces);
  expect([fight.pools("v"), hpOfCrew(fight)]).toEqual([{ res: 34 }, hp]);
});

test.each([
  { profile: "6 DMG", struck: 1, nearby: 2, hp: [44, 50, 50] },
  { profile: "6 EXP-DMG | NFR", struck: 1, nearby: 1, hp: [44, 44, 50] },
  { profile: "6 EXP-DMG | NFR", struck: 3, nearby: 1, hp: [44, 50, 44] },
  { profile: "6 EXP-DMG | NFR", struck: 2, nearby: 6, hp: [44, 44, 44] },
])("on a ship, $profile at crew member $struck with $nearby nearby leaves $hp", ({ profile, struck, nearby, hp }) => {
  const fight = crewed({ naval: true });
  fight.damage("v", `${profile} | 2 PEN`, { save: [1, 2, 2, 2], critEffect: [4, struck, nearby] });
  expect(hpOfCrew(fight)).toEqual(hp);
});

test("with no crew listed, only the GM is told the PEN and the count", () => {
  const fight = crewed({ naval: true, crew: [] });
  fight.damage("v", "6 DMG | 5 PEN", { save: [1], critEffect: [4, 2] });
  expect(fight.ledger()).toContain("takes the hit at 3 PEN, with 2 more within PBR");
  expect(fight.ledger(spectator)).not.toContain("PEN");
});

test.each([
  { engines: 1, hits: 1, mov: 0 },
  { engines: 3, hits: 1, mov: 4 },
  { engines: 3, hits: 2, mov: 2 },
  { engines: 2, hits: 3, mov: 0 },
])("MOV 7 with $hits of $engines engines hit is $mov", ({ engines, hits, mov }) => {
  const fight = crewed({ engines });
  for (let hit = 0; hit < hits; hit++) critical(fight, 3);
  fight.start("v");
  expect(fight.send({ type: "move", actor: "v", to: [20, 5] }).error.message).toContain(`has ${mov} left`);
});

test("each Weapon Hit takes out the next turret, until it is repaired", () => {
  const turrets = { fore: "A", coaxial: undefined, twin: "A", aft: "B" };
  const weapons = Object.entries(turrets).map(([id, turret]) => ({ id, name: id, profile: "NDM", range: 9, turret }));
  const fight = crewed({}, { weapons });
  const working = () => Object.keys(turrets).filter((weapon) => !fight.refusal(attackOf("v", "foe", { weapon })));
  critical(fight, 2);
  expect(working()).toEqual(["coaxial", "aft"]);
  critical(fight, 2);
  fight.play({ type: "rest", length: "long" });
  expect(working()).toEqual(["aft"]);
  fight.play({ type: "condition", target: "v", name: "weapon-hit", remove: true });
  expect(working()).toEqual(["coaxial", "aft"]);
});

test("an Ammo Hit destroys the vehicle and drops its crew", () => {
  const fight = crewed();
  critical(fight, 1);
  expect(["v", ...crew].map((id) => fight.combatant(id).status)).toEqual(["dead", "down", "down", "down"]);
  expect(fight.pools("x")).toEqual({ hp: 0, chp: 10 });
});

test("a vehicle burns but does not bleed, has no CHP, and at 0 RES no longer shelters its crew", () => {
  const fight = crewed();
  fight.damage("v", "9 CR-DMG | 2 PEN | BLD | SBL | BRN+", { save: [2] });
  fight.play({ type: "start", order: ["v"], rolls: { damage: [4] } });
  expect([fight.pools("v"), fight.conditions("v")]).toEqual([{ res: 36 }, { burning: 1 }]);
  fight.damage("v", "36 DR-DMG");
  fight.damage([5, 5], "NDM | AOE-CR/SD (3 DMG)");
  expect([fight.combatant("v").status, hpOfCrew(fight)]).toEqual(["dead", [47, 47, 47]]);
});

test.each([
  { crew: ["nobody"], code: "not-found" },
  { crew: ["x"], code: "conflict" },
  { crew: ["v"], code: "invalid" },
  { crew: ["foe", "foe"], code: "invalid" },
])("a second vehicle with the crew $crew is $code", ({ crew, code }) => {
  expect(crewed().refusal({ type: "add", name: "Van", at: [9, 9], sheet: { res: 9, vehicle: { crew } } })).toBe(code);
});
