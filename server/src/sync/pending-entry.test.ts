import { crimsonBlues } from "@affray/shared/rulesets/crimson-blues/index";
import { Fight } from "@affray/shared/testing/fight";
import { expect, test } from "vitest";
import { PendingEntry } from "./pending-entry.ts";

test("two seats whose logs are as long are each told where an undone entry stands in their own", () => {
  const fight = new Fight(crimsonBlues);
  const [ann, bob] = [fight.seat("Ann"), fight.seat("Bob")];
  const whisper = { type: "chat", text: "Psst", secret: true };
  fight.send(whisper, ann);
  fight.send({ type: "wall", from: [0, 0], to: [1, 0] });
  fight.send(whisper, bob);
  fight.send({ type: "undo" });
  const pending = new PendingEntry(fight.entries.at(-1));
  expect([ann, bob].map((seat) => pending.encodedFor(seat).seen)).toMatchObject([
    { seq: 3, of: 2 },
    { seq: 3, of: 1 },
  ]);
});
