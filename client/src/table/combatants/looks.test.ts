import { expect, test } from "vitest";
import { initialsOf } from "./looks.ts";

test.each([
  ["The Fen Hound", "FH"],
  ["Red Dragon (Young)", "RD"],
  ["Drake (Young) 2", "D2"],
  ["Ilse", "Il"],
  ["Goblin 12", "G12"],
  ["E\u0301le\u0300ve", "E\u0301l"],
  ["🧙🏽‍♀️ Witch", "🧙🏽‍♀️W"],
  ["🇫🇷🇩🇪x", "🇫🇷🇩🇪"],
])("%s is %s on its token", (name, initials) => {
  expect(initialsOf(name)).toBe(initials);
});
