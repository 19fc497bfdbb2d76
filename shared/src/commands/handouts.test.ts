import { expect, test } from "vitest";
import { limits } from "../limits.ts";
import { spectator } from "../testing/fight.ts";
import { Skirmish } from "../testing/skirmish.ts";

test("a handout or a whisper for one reaches that seat and the GM, and leaves no trace for the others", () => {
  const fight = new Skirmish();
  const cy = fight.seat("Cy");
  const others = () => [cy, spectator].map((member) => fight.everything(member));
  const before = others();
  fight.play({ type: "show", title: "Letter", text: "Trust nobody", to: fight.ann.seat });
  expect(Object.values(fight.view(fight.ann).handouts)).toMatchObject([{ text: "Trust nobody" }]);
  fight.play({ type: "chat", text: "Psst", to: fight.bob.seat }, fight.ann);
  for (const member of [fight.ann, fight.bob, undefined]) {
    const whisper = { text: "Psst", secret: true, by: { name: "Ann" }, to: { seat: fight.bob.seat, name: "Bob" } };
    expect(fight.log(member).at(-1)).toMatchObject(whisper);
  }
  fight.play({ type: "roll", dice: "1d20", to: fight.ann.seat });
  fight.play({ type: "removeHandout", handout: Object.keys(fight.view().handouts)[0] });
  expect([fight.view(fight.ann).handouts, others()]).toEqual([{}, before]);
  expect(fight.everything(fight.bob)).not.toMatch(/Letter|1d20/);
});

test.each([
  { command: { type: "show" }, code: "invalid" },
  { command: { type: "show", image: "map-1" }, code: "invalid" },
  { command: { type: "show", text: "Hi", to: "nobody" }, code: "not-found" },
  { command: { type: "chat", text: "Hi", to: "nobody" }, code: "not-found" },
  { command: { type: "show", text: "x".repeat(limits.noteLength + 1) }, code: "too-large" },
])("$command.type is $code", ({ command, code }) => {
  expect(new Skirmish().refusal(command)).toBe(code);
});

test("a table holds only so many handouts", () => {
  const fight = new Skirmish();
  const codes = Array.from({ length: limits.handouts + 1 }, () => fight.refusal({ type: "show", text: "Hi" }));
  expect(codes.slice(-2)).toEqual([undefined, "too-large"]);
});
