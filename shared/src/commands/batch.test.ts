import { expect, test } from "vitest";
import { Skirmish } from "../testing/skirmish.ts";

const hurt = (target) => ({ type: "damage", target, profile: "1d6 DR-DMG" });

test("a batch is one entry and one step of undo, and shares its entered dice", () => {
  const fight = new Skirmish().duel();
  const entry = fight.play({ type: "batch", commands: [hurt("a"), hurt("b")], rolls: { damage: [2, 5] } });
  expect(entry).toMatchObject({ seq: 3, text: "a is hit for 2. b is hit for 5." });
  fight.play({ type: "undo" });
  expect([fight.hp("a"), fight.hp("b")]).toEqual([50, 50]);
});

test.each([
  { second: hurt("nobody"), code: "not-found" },
  { second: { type: "undo" }, code: "invalid" },
  { second: { type: "chat", text: "Hello" }, code: "invalid" },
  { second: { type: "batch", commands: [hurt("b")] }, code: "invalid" },
  { second: { ...hurt("b"), key: "k" }, code: "invalid" },
])("$second refuses the whole batch", ({ second, code }) => {
  const fight = new Skirmish().duel();
  expect(fight.refusal({ type: "batch", commands: [hurt("a"), second] })).toBe(code);
  expect(fight.hp("a")).toBe(50);
});

test("players are told only their part of it, and never its label", () => {
  const fight = new Skirmish().duel();
  fight.soldier("spy", [9, 9], { hidden: true });
  const batch = {
    type: "batch",
    label: "The spy's trap",
    commands: [hurt("spy"), hurt("a")],
    rolls: { damage: [1, 2] },
  };
  expect(fight.play(batch).text).toBe("The spy's trap");
  expect(fight.log(fight.ann).at(-1).text).toBe("a is hit for 2.");
  expect(fight.everything(fight.ann)).not.toContain("spy");
});

const spy = { type: "add", id: "spy", name: "spy", at: [9, 9], sheet: { hp: 9, chp: 2 } };
const fog = { type: "fog", covered: true };

test.each([
  { secret: [spy, hurt("spy")], cover: { type: "hide", target: "spy" } },
  { secret: [spy, { type: "move", actor: "spy", to: [12, 9] }], cover: fog },
  { secret: [spy], cover: { type: "remove", target: "spy" } },
  { secret: [{ type: "wall", id: "spyhole", from: [20, 1], to: [20, 5] }], cover: fog },
])("what a batch sets up and then covers with $cover.type is told to nobody", ({ secret, cover }) => {
  const fight = new Skirmish().duel();
  fight.play({ type: "batch", commands: [...secret, cover] });
  expect(fight.everything(fight.ann)).not.toMatch(/spy|wall/);
  expect(fight.log().at(-1).text).toMatch(/spy|wall/);
});
