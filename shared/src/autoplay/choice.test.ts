import { expect, test } from "vitest";
import { ownD20 } from "../rulesets/own-d20/index.ts";
import { able, Duel, sword } from "../testing/duel.ts";

/** What a does on its turn beside three foes, when all its dice are high. */
function turnOf(gear, prepare = () => {}) {
  const fight = new Duel({}, ownD20);
  fight.hero("a", [2, 2], { ...sword(), ...gear });
  for (const [index, id] of ["b", "c", "d"].entries()) fight.foe(id, [3, 1 + index]);
  prepare(fight);
  fight.start("a", "b", "c", "d");
  const { ledger } = fight.play({ type: "autoplay", actor: "a", rolls: { attack: [19, 19, 19], check: [15, 15] } });
  const deeds = ledger.filter(({ steps }) => steps.some(({ kind }) => kind !== "noted"));
  return {
    fight,
    deeds: deeds
      .map(({ title, subject }) => `${title} ${subject.id}`)
      .filter((each, index, all) => each !== all[index - 1]),
  };
}

const grab = {
  id: "grab",
  name: "Grab",
  if: [{ justHit: "w" }],
  do: [{ check: 8, against: "fortitude", onSuccess: [{ give: "grabbed" }] }],
};
const squeeze = { id: "squeeze", name: "Squeeze", if: [{ gaveTarget: "grabbed" }], do: [{ damage: "6 bludgeoning" }] };

test("it hits, grabs whom it hit, and squeezes whom it holds", () => {
  expect(turnOf({ abilities: [grab, squeeze] }).deeds).toEqual(["Weapon b", "Grab b", "Squeeze b"]);
});

test("a follow-up that is free comes before a better deed that would forfeit it", () => {
  const { deeds } = turnOf({ ...sword({ profile: "30 slashing" }), abilities: [{ ...grab, actions: 0 }] });
  expect(deeds.slice(0, 2)).toEqual(["Weapon b", "Grab b"]);
});

test("it spreads an ability over as many different foes as it takes", () => {
  const { fight } = turnOf(able({ actions: 3, targets: 2, distinct: true, do: [{ damage: "20 fire" }] }));
  expect(["b", "c", "d"].map((id) => fight.lost(id)).sort()).toEqual([0, 20, 20]);
});

test("it stands up before it attacks, and leaves alone what is for use by hand", () => {
  const { deeds } = turnOf(able({ manual: true, do: [{ damage: "30 fire" }] }), (table) => table.give("a", "prone"));
  expect(deeds).toEqual(["Escape a", "Weapon b"]);
});

test("it gives up on what it has seen do nothing to a closed sheet", () => {
  const fight = new Duel({}, ownD20);
  fight.hero("a", [2, 2], { ...sword(), ...able({ do: [{ damage: "9 fire" }] }) });
  fight.foe("b", [3, 2], { sheet: { immunities: ["fire"] } });
  fight.start("a", "b");
  const { text } = fight.play({ type: "autoplay", actor: "a", rolls: { attack: [19, 19] } });
  expect([text.match(/uses Knack on b\b(?! twice)/g).length, fight.lost("b")]).toEqual([1, 8]);
});

test("a mighty one breathes on a closed sheet that it would otherwise expect to fell with one bite", () => {
  const breath = able({ actions: 2, recharge: "1d4", area: "cone 4", do: [{ damage: "40 fire" }] });
  const fight = new Duel({}, ownD20);
  fight.hero("a", [2, 2], { sheet: { hp: 200, ac: 30 }, ...sword({ profile: "30 slashing", bonus: 18 }), ...breath });
  fight.foe("b", [3, 2]);
  fight.start("a", "b");
  expect(fight.play({ type: "autoplay", actor: "a" }).text).toMatch(/^a uses Knack/);
});

test("it walks round a friend who is in the way of its breath", () => {
  const fight = new Duel({}, ownD20);
  const breath = able({ actions: 2, recharge: "1d4", area: "cone 6", do: [{ damage: "15 fire" }] });
  fight.hero("a", [5, 8], { ...sword(), ...breath });
  fight.hero("friend", [8, 8]);
  for (const y of [7, 8, 9]) fight.foe(`b${y}`, [9, y]);
  fight.start("a", "b7");
  fight.play({ type: "autoplay", actor: "a" });
  expect(fight.lost("friend")).toBe(0);
  expect(["b7", "b8", "b9"].filter((id) => fight.lost(id) === 15).length).toBeGreaterThan(1);
});
