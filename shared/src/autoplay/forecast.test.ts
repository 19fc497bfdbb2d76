import { describe, expect, test } from "vitest";
import { seededDice } from "../dice/seeded-dice.ts";
import { LocalTable } from "../local-table.ts";
import { forecastSchema } from "../protocol/autoplay.ts";
import { rulesets } from "../rulesets/index.ts";
import { wawn } from "../rulesets/wawn/index.ts";
import { Fight } from "../testing/fight.ts";
import { forecast, runFights, stageForecast, summarise } from "./forecast.ts";
import { replayFight } from "./replay.ts";

describe.each(rulesets)("the sample of $name", (ruleset) => {
  const staged = stageForecast(ruleset, LocalTable.sample(ruleset, seededDice(1)).state, { fights: 4, seed: 3 });

  test("is fought to the end, and slices of copies merge to the same answer", () => {
    const whole = summarise(staged, runFights(ruleset, staged, 0, 4));
    const slices = [2, 0].flatMap((from) => runFights(ruleset, JSON.parse(JSON.stringify(staged)), from, from + 2));
    expect(summarise(staged, slices)).toEqual(forecastSchema.parse(whole));
    expect(Object.values(whole.sides).reduce((sum, { wins }) => sum + wins, whole.draws)).toBe(4);
  });

  test("replays a fight as it was forecast", () => {
    const [{ fates }] = runFights(ruleset, staged, 1, 2);
    const passages = replayFight(ruleset, staged, 1).entries.flatMap(({ ledger }) => ledger);
    for (const { id, taken } of fates) {
      const steps = passages.filter(({ subject }) => subject?.id === id).flatMap((passage) => passage.steps);
      const blows = steps.filter(({ kind, apart }) => kind === "dealt" && !apart);
      expect(blows.reduce((sum, { amount }) => sum + amount, 0)).toBe(taken);
    }
  });
});

describe("a forecast", () => {
  const club = { id: "club", name: "Club", profile: "50 bludgeoning | true", range: 40 };

  function prepared() {
    const fight = new Fight(wawn);
    const abilities = [{ id: "wish", name: "Wish", text: "Anything at all." }];
    fight.add("hero", [1, 1], { health: 500, psyche: 9 }, { playable: true, weapons: [club], abilities });
    fight.play({ type: "addScene", id: "den", name: "Den" });
    fight.add("rat", [5, 5], { health: 5, psyche: 9 }, { scene: "den", hidden: true });
    fight.play({ type: "wall", scene: "den", from: [3, 0], to: [3, 30] });
    return fight;
  }

  test("brings the party to a prepared scene, and says what it did not play", () => {
    expect(forecast(wawn, prepared().state, { scene: "den", fights: 5 })).toMatchObject({
      party: "Players",
      sides: { Players: { wins: 5 }, Foes: { wins: 0 } },
      rounds: { mean: 1, counts: [0, 5] },
      combatants: { hero: { down: 0, felled: 1 }, rat: { down: 5, dealt: 0 } },
      unplayed: [{ combatant: "hero", ability: "Wish" }],
    });
  });

  test("gives up on a fight that nobody can win", () => {
    const fight = new Fight(wawn);
    for (const [x, side] of ["Monks", "Nuns"].entries()) fight.add(side, [x, 0], { health: 5, psyche: 9 }, { side });
    expect(forecast(wawn, fight.state, { fights: 2 })).toMatchObject({ unfinished: 2, party: null });
  });

  test.each([
    { request: {}, code: "conflict" },
    { request: { scene: "attic" }, code: "not-found" },
    { request: { scene: "den", fights: 10_001 }, code: "too-large" },
  ])("of $request is refused as $code", ({ request, code }) => {
    expect(forecast(wawn, prepared().state, request).error.code).toBe(code);
  });
});
