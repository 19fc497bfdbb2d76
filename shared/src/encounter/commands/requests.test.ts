import { expect, test } from "vitest";
import { limits } from "../../limits.ts";
import { attackOf } from "../../testing/fight.ts";
import { Skirmish } from "../../testing/skirmish.ts";

const ask = { type: "ask", command: attackOf("b", "a"), note: "Readied" };

/** Bob asks to shoot during Ann's turn. */
function asked() {
  const fight = new Skirmish().duel();
  fight.start("a", "b");
  fight.play(ask, fight.bob);
  return { fight, request: Object.keys(fight.view().requests)[0] };
}

test("only the GM and the asker see a request, with the rules' objection", () => {
  const { fight, request } = asked();
  const seen = {
    seat: fight.bob.seat,
    text: "b wants to attack a with Weapon (Readied)",
    reason: "It is not b's turn.",
  };
  expect(fight.view(fight.bob).requests).toEqual({ [request]: seen });
  expect(fight.everything(fight.ann)).not.toContain("Readied");
  expect(fight.refusal({ type: "deny", request }, fight.ann)).toBe("not-found");
  expect(fight.refusal({ type: "allow", request }, fight.bob)).toBe("forbidden");
});

test("it is allowed once, marked as forced, and stays answered when undone", () => {
  const { fight, request } = asked();
  expect(fight.play({ type: "allow", request })).toMatchObject({ text: "b hits a for 5.", forced: true });
  fight.play({ type: "undo" });
  expect(fight.hp("a")).toBe(50);
  expect(fight.refusal({ type: "allow", request })).toBe("not-found");
});

test.each(["gm", "bob"])("%s can drop it", (sender) => {
  const { fight, request } = asked();
  fight.play({ type: "deny", request }, fight[sender]);
  expect([fight.view().requests, fight.hp("a")]).toEqual([{}, 50]);
});

test.each([
  { name: "a GM's command", command: { type: "remove", target: "a" }, code: "forbidden" },
  { name: "another's combatant", command: attackOf("a", "b"), code: "forbidden" },
  { name: "entered dice", command: attackOf("b", "a", { rolls: { attack: [6] } }), code: "forbidden" },
  { name: "free healing", command: { type: "heal", actor: "b", target: "b", amount: 9 }, code: "forbidden" },
  { name: "what force cannot waive", command: { type: "move", actor: "b", to: [0, 0] }, code: "blocked" },
])("asking for $name is $code", ({ command, code }) => {
  const { fight } = asked();
  expect(fight.refusal({ type: "ask", command }, fight.bob)).toBe(code);
});

test("a seat has only a few requests waiting", () => {
  const { fight } = asked();
  for (let count = 1; count < limits.requests; count++) fight.play(ask, fight.bob);
  expect(fight.refusal(ask, fight.bob)).toBe("too-large");
});

test.each([
  { command: { type: "move", actor: "b", to: [3, 4] }, reads: "b wants to move to (3, 4)" },
  { command: attackOf("b", "a", { modifier: 2 }), reads: "b wants to attack a with Weapon (+2 to the roll)" },
  { command: { type: "door", actor: "b", wall: "gate", open: true }, reads: "b wants to open a door" },
])("a request reads: $reads", ({ command, reads }) => {
  const fight = new Skirmish().duel();
  fight.play({ type: "wall", id: "gate", from: [20, 0], to: [20, 1], door: true });
  fight.play({ type: "ask", command }, fight.bob);
  expect(Object.values(fight.view().requests)).toMatchObject([{ text: reads }]);
});
