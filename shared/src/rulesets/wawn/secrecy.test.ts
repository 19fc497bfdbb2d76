import fc from "fast-check";
import { expect, test } from "vitest";
import { logEntryFor } from "../../engine/entry.ts";
import { armed, Fight, spectator } from "../../testing/fight.ts";
import { playSilentFight, silentFights, tableFor } from "../../testing/silent-fights.ts";
import { wawn } from "./index.ts";

/** The watchers' views, and what has been added to their logs since the last call. */
function newsAt(table) {
  const entries = table.newEntries();
  const newsFor = (member) => [table.view(member), entries.flatMap((entry) => logEntryFor(entry, member) ?? [])];
  return JSON.stringify(table.watchers.map(newsFor));
}

test("until a rule makes silent hits known, the victim and the spectator are told exactly the same", async () => {
  const seen = { apparent: 0, decayed: 0, "persistent-fire": 0, venom: 0, slowed: 0, clouds: 0, madeKnown: 0 };
  const property = fc.asyncProperty(silentFights, async (fight) => {
    const [plain, silent] = [tableFor(fight), tableFor(fight)];
    for await (const { step, answers, mayBeKnown } of playSilentFight(fight, plain, silent)) {
      const [expected, told] = [newsAt(plain), newsAt(silent)];
      if (mayBeKnown && told !== expected) {
        seen.madeKnown++;
        return;
      }
      expect(told).toBe(expected);
      if (step.as === "victim") expect(answers[1]).toEqual(answers[0]);

      const { combatants, areas } = silent.truth().view;
      if (combatants.mark.pools.health.apparent) seen.apparent++;
      if (Object.values(areas).some(({ secret }) => secret)) seen.clouds++;
      for (const id of ["decayed", "persistent-fire", "venom", "slowed"])
        if (combatants.mark.conditions[id]?.secret) seen[id]++;
    }
  });
  await fc.assert(property, { seed: 3, numRuns: 200 });
  // The comparison means something only if there were secrets of each kind to keep.
  for (const [secret, steps] of Object.entries(seen)) expect(steps, secret).toBeGreaterThan(10);
}, 120_000);

test.each([
  { wound: "5 fire | silent", cure: { type: "heal", target: "b", amount: 3 } },
  { wound: "5 fire | silent", cure: { type: "heal", target: "b", amount: 3 }, hidden: true },
  { wound: "2 bleed | silent", cure: { type: "heal", target: "b", amount: 3, magical: true } },
  { wound: "25 fire | silent, cruel", cure: { type: "rest", length: "long" } },
  { wound: "5 fire | silent", cure: { type: "set", target: "b", pools: { health: 20 } } },
  { wound: "5 fire | silent, burst 1, lingers 2", cure: { type: "place", target: "b", at: [0, 0] } },
])("undoing and redoing a $cure.type that touched only $wound goes unnoticed", ({ wound, cure, hidden }) => {
  const fight = new Fight(wawn);
  const ann = fight.seat("Ann");
  fight.add("b", [0, 0], { health: 20 }, { controller: ann.seat, hidden });
  fight.damage("b", wound);
  const { seq } = fight.play(cure);
  const told = () => [ann, spectator].map((member) => fight.everything(member));
  const before = told();
  for (const type of ["undo", "redo"]) {
    fight.play({ type, seq });
    expect(told()).toEqual(before);
  }
});

test("the dealer of a silent hit is told of its undoing", () => {
  const fight = new Fight(wawn);
  const dee = fight.seat("Dee");
  fight.add("a", [0, 0], { health: 20 }, { controller: dee.seat, ...armed("5 fire | silent, true") });
  fight.add("b", [1, 0], { health: 20 });
  fight.attack("a", "b");
  fight.play({ type: "undo" });
  expect(fight.log(dee).at(-1)).toMatchObject({ type: "undo", of: 3 });
});

/** Ann's "b" seems to have 20 of 20, less the known damage. */
function silentlyHurt({ known = 0, silent = 8, hidden = false }) {
  const fight = new Fight(wawn);
  const ann = fight.seat("Ann");
  fight.add("b", [0, 0], { health: 20 }, { controller: ann.seat, hidden });
  fight.damage("b", `${known} fire`);
  fight.damage("b", `${silent} fire | silent`);
  return Object.assign(fight, { ann });
}

test.each([
  { known: 5, to: 8, truly: 8, seems: 16 },
  { known: 5, to: 6, truly: 6, seems: 14 },
  { known: 5, to: 17, truly: 17, seems: 20 },
  { known: 5, to: 99, truly: 20, seems: 20 },
  { known: 5, to: -2, truly: -2, seems: 6, conditions: { decayed: 1 } },
])("a secret correction from 7 to $to makes 15 seem $seems", ({ known, to, truly, seems, conditions = {} }) => {
  const fight = silentlyHurt({ known });
  fight.play({ type: "set", target: "b", pools: { health: to }, keepSecrets: true });
  expect([fight.pools("b").health, fight.conditions("b")]).toEqual([truly, conditions]);
  expect([fight.pools("b", fight.ann).health, fight.conditions("b", fight.ann)]).toEqual([seems, {}]);
});

test("a secret correction that seems to change nothing goes unnoticed, and so does its undoing", () => {
  const fight = silentlyHurt({});
  const before = fight.everything(fight.ann);
  fight.play({ type: "set", target: "b", pools: { health: 13 }, keepSecrets: true });
  expect(fight.pools("b").health).toBe(13);
  fight.play({ type: "undo" });
  expect(fight.everything(fight.ann)).toBe(before);
});

test.each([
  [true, 20],
  [undefined, 12],
])("reveal with keepSecrets: %s shows a spectator %i Health", (keepSecrets, health) => {
  const fight = silentlyHurt({ hidden: true });
  fight.play({ type: "reveal", target: "b", keepSecrets });
  expect(fight.pools("b", spectator).health).toBe(health);
});

test("a silent tick is marked secret within a turn that everyone sees", () => {
  const fight = silentlyHurt({});
  fight.damage("b", "1 persistent fire | silent");
  fight.damage("b", "1 persistent acid");
  const { secret, ledger } = fight.start("b");
  expect([secret, ledger.map((passage) => [passage.title, passage.secret])]).toEqual([
    undefined,
    [
      ["Persistent Fire", true],
      ["Persistent Acid", undefined],
    ],
  ]);
});
