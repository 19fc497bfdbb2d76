import { expect, test } from "vitest";
import { spectator } from "../testing/fight.ts";
import { Skirmish } from "../testing/skirmish.ts";

function party(...ids) {
  const fight = new Skirmish();
  for (const [index, id] of ids.entries()) fight.soldier(id, [31, 17 + index], { playable: true });
  return fight;
}

const claim = (target, more) => ({ type: "claim", target, ...more });

test("a free character under fog is offered by name alone, and can be claimed and given back", () => {
  const fight = party("scout");
  fight.play({ type: "fog", covered: true });
  fight.soldier("sage", [5, 5], { playable: true, side: "Cabal" });
  fight.soldier("traitor", [6, 6], { playable: true, hidden: true });
  fight.soldier("ogre", [7, 7]);
  const offered = () => fight.view(fight.bob).freeUnderFog?.map(({ id }) => id);
  expect([offered(), fight.view(fight.bob).combatants]).toEqual([["scout", "sage"], {}]);
  expect(["traitor", "ogre"].map((id) => fight.refusal(claim(id), fight.ann))).toEqual(["not-found", "not-found"]);

  fight.play(claim("sage"), fight.ann);
  expect([offered(), fight.combatant("sage", fight.ann).at]).toEqual([["scout"], [5, 5]]);
  expect(fight.log(fight.bob).at(-1).text).toBe("Ann plays sage.");
  fight.play({ type: "release", target: "sage" }, fight.ann);
  expect(offered()).toEqual(["scout", "sage"]);
  for (const member of [fight.bob, spectator])
    expect(fight.everything(member)).not.toMatch(/\[5,5]|Cabal|traitor|ogre/);
});

test("a seat cannot take the character that another still needs, but can swap", () => {
  const fight = party("a", "b", "c");
  expect(["a", "b", "c"].map((id) => fight.refusal(claim(id), fight.ann))).toEqual([undefined, undefined, "conflict"]);
  expect(fight.play(claim("c", { instead: "a" }), fight.ann).text).toBe("Ann gives back a. Ann plays c.");
  expect(fight.refusal(claim("a"), fight.bob)).toBeUndefined();
});

test("a player gives back only a free character of their own", () => {
  const fight = party("a", "b").squad("pet");
  fight.play(claim("a"), fight.ann);
  fight.play({ type: "assign", target: "pet", controller: fight.bob.seat });
  const attempts = [{ type: "release", target: "a" }, claim("b", { instead: "a" }), { type: "release", target: "pet" }];
  expect(attempts.map((command) => fight.refusal(command, fight.bob))).toEqual(Array(3).fill("forbidden"));
});

test("an unseated player's characters go to the GM, are not free, and their requests end", () => {
  const fight = party("a", "b");
  fight.play(claim("a"), fight.ann);
  fight.play({ type: "ask", command: { type: "move", actor: "a", to: [30, 17] } }, fight.ann);
  fight.play({ type: "unseat", seat: fight.ann.seat });
  expect([fight.combatant("a").controller, fight.view().requests]).toEqual([undefined, {}]);
  expect(["a", "b"].map((id) => fight.refusal(claim(id), fight.bob))).toEqual(["forbidden", undefined]);
});
