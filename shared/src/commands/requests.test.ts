import { expect, test } from "vitest";
import { limits } from "../limits.ts";
import { armed, attackOf, gm } from "../testing/fight.ts";
import { Skirmish } from "../testing/skirmish.ts";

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

function reasonsAt(fight, member) {
  return Object.values(fight.view(member).requests).map(({ reason }) => reason);
}

test("a request lists every objection that allowing it would waive", () => {
  const fight = new Skirmish().duel();
  fight.play({ type: "place", target: "b", at: [14, 0] });
  fight.wall([2, 0], [2, 5]);
  fight.start("a", "b");
  fight.play({ type: "set", target: "b", status: "down" });
  fight.play({ type: "pause", paused: true });
  fight.play(ask, fight.bob);
  const objections = [
    "The GM has paused the table.",
    "It is not b's turn.",
    "b is down.",
    "a is 14 squares away, and the range is 10.",
    "A wall is between b and a.",
  ];
  for (const member of [gm, fight.bob]) expect(reasonsAt(fight, member)).toEqual([objections.join(" ")]);
});

test("a request does not sound out the walls under fog", () => {
  const fight = new Skirmish().duel();
  fight.wall([2, 0], [2, 5]);
  fight.play({
    type: "fog",
    covered: true,
    boxes: [
      [
        [1, 0],
        [3, 9],
      ],
    ],
  });
  fight.start("a", "b");
  fight.play(ask, fight.bob);
  expect(reasonsAt(fight)).toEqual(["It is not b's turn. A wall or smoke that the party has not seen is in the way."]);
  expect(reasonsAt(fight, fight.bob)).toEqual(["It is not b's turn."]);
  expect(fight.everything(fight.bob)).not.toContain("A wall");
});

test("the GM's dice go before the asker's, purpose by purpose", () => {
  const fight = new Skirmish({ playerRolls: true });
  fight.soldier("a", [0, 0]);
  fight.soldier("b", [4, 0], { controller: fight.bob.seat, ...armed("1d6 DR-DMG", { range: 10 }) });
  fight.play({ type: "ask", command: attackOf("b", "a", { rolls: { attack: [3], damage: [1] } }) }, fight.bob);
  const [[request, { text }]] = Object.entries(fight.view().requests);
  expect(text).toBe("b wants to attack a with Weapon (real dice: Attack 3; Damage or healing 1)");
  fight.play({ type: "allow", request, rolls: { damage: [5] } });
  expect(fight.ledger()).toMatch(/3 entered.*5 entered/s);
});
