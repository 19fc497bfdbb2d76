import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { openingOf } from "../commands/opening.ts";
import { Timeline } from "../recap/timeline.ts";
import { rulesets } from "../rulesets/index.ts";
import { Fight, gm, spectator } from "../testing/fight.ts";
import { randomPreparation, randomProbes } from "../testing/preparations.ts";
import { playRandomFight } from "../testing/random-fight.ts";
import { Skirmish } from "../testing/skirmish.ts";
import { loadCheckpoint, replay } from "./checkpoint.ts";

function unwatched() {
  const fight = new Skirmish();
  fight.isWatched = false;
  return fight;
}

const linesOf = (fight, member) => fight.log(member).map(({ text }) => text);
const prepared = "The GM has prepared the table.";

describe("what the GM prepares unwatched", () => {
  test("reaches the others as one entry, which is not in the GM's log", () => {
    const fight = unwatched();
    fight.soldier("vampire", [5, 5]);
    fight.soldier("guard", [1, 1]);
    fight.play({ type: "hide", target: "vampire" });
    expect(fight.log(spectator)).toMatchObject([{ seq: 1, type: "event", text: prepared, changes: [{ id: "guard" }] }]);
    expect(fight.log(gm).map(({ seq, secret }) => [seq, secret])).toEqual([1, 2, 3].map((seq) => [seq, true]));
    expect(fight.view(gm).seq).toBe(3);
  });

  test("is no entry at all if they would see no difference", () => {
    const fight = unwatched();
    fight.soldier("vampire", [5, 5]);
    fight.play({ type: "undo" });
    expect(fight.log(spectator)).toEqual([]);
  });

  test("reaches only the seat whose hidden character it is", () => {
    const fight = unwatched();
    fight.soldier("rogue", [5, 5], { hidden: true, controller: fight.ann.seat });
    expect([fight.ann, fight.bob, spectator].map((member) => linesOf(fight, member))).toEqual([[prepared], [], []]);
  });

  test("comes before a chat line, a roll and a fight, which all stay in the log", () => {
    const fight = unwatched();
    fight.soldier("a", [1, 1]);
    fight.play({ type: "chat", text: "Welcome" });
    fight.soldier("b", [2, 2]);
    fight.play({ type: "roll", dice: "1d6", rolls: { check: [4] } });
    fight.soldier("c", [3, 3]);
    fight.start("a", "b");
    fight.damage("b", "5 DR-DMG");
    fight.play({ type: "finish" });
    const types = fight.log(spectator).map(({ type }) => type);
    expect(types).toEqual(["event", "chat", "event", "roll", "event", "start", "damage", "finish"]);
  });

  test("is not shown early by a secret line or a refusal", () => {
    const fight = unwatched();
    fight.soldier("vampire", [5, 5]);
    fight.play({ type: "chat", text: "Note to self", secret: true });
    expect(fight.refusal({ type: "start", order: ["nobody"] })).toBe("not-found");
    fight.play({ type: "hide", target: "vampire" });
    expect(fight.log(spectator)).toEqual([]);
  });

  test("can be undone later: the others get the change, and not the line that they never saw", () => {
    const fight = unwatched();
    fight.soldier("guard", [1, 1]);
    const { seq } = fight.play({ type: "place", target: "guard", at: [4, 4] });
    fight.view(spectator);
    fight.isWatched = true;
    fight.play({ type: "undo", seq });
    expect(fight.log(spectator).at(-1)).toMatchObject({ type: "event", changes: [{ fields: { at: [1, 1] } }] });
    expect(fight.play({ type: "redo", seq }).of).toBe(seq);
  });
});

describe.each(rulesets)("in $id", (ruleset) => {
  test("two tables that differ only in what ends up hidden or fogged look the same", () => {
    function seenAfter(seed, secretSeed) {
      const fight = new Fight(ruleset);
      const ann = fight.seat("Ann");
      fight.isWatched = false;
      for (const command of randomPreparation(ruleset, ann.seat, seed, secretSeed)) fight.play(command);
      fight.isWatched = true;
      const answers = randomProbes(seed).map((command) => fight.send(command, ann));
      return [answers, [ann, spectator].map((member) => [fight.everything(member), fight.knowledge(member).walls])];
    }
    fc.assert(
      fc.property(fc.nat(), fc.nat(), fc.nat(), (seed, one, other) => {
        expect(seenAfter(seed, one)).toEqual(seenAfter(seed, other));
      }),
      { seed: 1, numRuns: 20 },
    );
  });

  test.each([1, 2])(
    "however watchers come and go, each log leads to its view, and the journal to the table (%i)",
    (seed) => {
      let step = 0;
      const { fight, players } = playRandomFight(ruleset, seed, 200, (send, { fight }) => {
        fight.isWatched = step++ % 40 >= 30;
        send();
        if (step % 25 > 0) return;
        const reopened = replay(loadCheckpoint(openingOf(ruleset, {})), fight.entries);
        expect(reopened).toEqual(fight.checkpoint);
      });
      for (const member of [gm, spectator, ...players]) {
        const opening = { view: new Fight(ruleset).view(member), walls: [] };
        const view = fight.view(member);
        expect(new Timeline(opening, fight.log(member)).at(view.seq).view).toEqual(view);
      }
    },
  );
});
