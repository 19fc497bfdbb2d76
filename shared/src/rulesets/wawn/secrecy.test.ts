import fc from "fast-check";
import { expect, test } from "vitest";
import { seededDice } from "../../dice/seeded-dice.ts";
import { logEntryFor } from "../../encounter/entry.ts";
import { Fight, gm, spectator } from "../../testing/fight.ts";
import { openingOf, playSilentFight, settingsOf, silentFights } from "../../testing/silent-fights.ts";
import { wawn } from "./index.ts";

function tableFor(fight) {
  const table = new Fight(wawn, settingsOf(fight));
  const members = { gm, victim: table.seat("Vi"), dealer: table.seat("Dee") };
  for (const command of openingOf(fight, { victim: members.victim.seat, dealer: members.dealer.seat })) {
    table.play(command);
  }
  let told = 0;
  return {
    send(command, as, index) {
      table.dice = seededDice(index);
      return table.send(command, members[as]);
    },
    truth: () => ({ view: table.view(), entry: logEntryFor(table.entries.at(-1), gm) }),
    /** The victim's and the spectator's views, and what has been added to their logs since the last call. */
    news() {
      const entries = table.entries.slice(told);
      told = table.entries.length;
      const newsFor = (member) => [table.view(member), entries.flatMap((entry) => logEntryFor(entry, member) ?? [])];
      return JSON.stringify([members.victim, spectator].map(newsFor));
    },
  };
}

test("until a rule makes silent hits known, the victim and the spectator are told exactly the same", async () => {
  const seen = { apparent: 0, decayed: 0, "persistent-fire": 0, clouds: 0, madeKnown: 0 };
  const property = fc.asyncProperty(silentFights, async (fight) => {
    const [plain, silent] = [tableFor(fight), tableFor(fight)];
    for await (const { step, answers, mayBeKnown } of playSilentFight(fight, plain, silent)) {
      const [expected, told] = [plain.news(), silent.news()];
      if (mayBeKnown && told !== expected) {
        seen.madeKnown++;
        return;
      }
      expect(told).toBe(expected);
      if (step.as === "victim") expect(answers[1]).toEqual(answers[0]);

      const { combatants, areas } = silent.truth().view;
      if (combatants.mark.pools.health.apparent) seen.apparent++;
      if (Object.values(areas).some(({ secret }) => secret)) seen.clouds++;
      for (const id of ["decayed", "persistent-fire"]) if (combatants.mark.conditions[id]?.secret) seen[id]++;
    }
  });
  await fc.assert(property, { seed: 3, numRuns: 200 });
  // The comparison means something only if there were secrets of each kind to keep.
  for (const [secret, steps] of Object.entries(seen)) expect(steps, secret).toBeGreaterThan(10);
}, 120_000);
