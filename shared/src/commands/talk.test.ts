import { expect, test } from "vitest";
import { gm, spectator } from "../testing/fight.ts";
import { Skirmish } from "../testing/skirmish.ts";

test("chat is kept exactly as typed, with its sender", () => {
  const fight = new Skirmish();
  fight.play({ type: "chat", text: "<b>run</b>" }, fight.ann);
  expect(fight.log(spectator)).toMatchObject([{ type: "chat", text: "<b>run</b>", by: { name: "Ann" } }]);
  expect(fight.refusal({ type: "chat", text: "Boo" }, spectator)).toBe("forbidden");
});

test.each([
  { type: "chat", text: "I steal it", sender: "ann", heard: [1, 1, 0, 0] },
  { type: "roll", dice: "d20", sender: "ann", heard: [1, 1, 0, 0] },
  { type: "roll", dice: "d20", sender: "gm", heard: [1, 0, 0, 0] },
])("a secret $type from $sender reaches only the sender and the GM", ({ sender, heard, ...command }) => {
  const fight = new Skirmish();
  expect(fight.play({ ...command, secret: true }, fight[sender]).secret).toBe(true);
  expect([gm, fight.ann, fight.bob, spectator].map((member) => fight.view(member).seq)).toEqual(heard);
});

test("a roll shows its dice", () => {
  const fight = new Skirmish();
  fight.dice = { roll: () => 4 };
  const { text } = fight.play({ type: "roll", dice: "2d6 - 1", label: "Stealth" }, fight.ann);
  expect(text).toBe("Ann rolls 7 on 2d6-1 for Stealth.");
  expect(fight.ledger(spectator)).toBe("Stealth\n  2d6-1: 2d6 [4, 4] −1 = 7.");
});
