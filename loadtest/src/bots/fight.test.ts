import { expect, test } from "vitest";
import { Tally } from "../load/tally.ts";
import { withServer } from "../servers/probed-server.ts";
import { Fight } from "./fight.ts";
import { lineUps } from "./line-up.ts";

test("in each game a long fight keeps to the mix, with clouds, conditions and upkeep", async () => {
  await withServer("affray", async ({ origin }) => {
    for (const [index, { ruleset }] of lineUps.entries()) {
      const fight = await Fight.open(origin, index);
      const tally = new Tally();
      for (let count = 0; count < 560; count++) {
        const { kind, send } = await fight.choose();
        tally.record(kind, await send(), 0);
      }
      await fight.verify();
      fight.leave();
      expect(() => tally.checkMix(), ruleset.id).not.toThrow();
      expect(tally.kinds.upkeep, ruleset.id).toBeGreaterThan(0);
      const changes = (await fight.testRoom.gm.wholeLog(1)).flatMap((entry) => entry.changes);
      expect(
        changes.map(({ collection }) => collection),
        ruleset.id,
      ).toContain("areas");
      expect(
        changes.flatMap(({ fields }) => Object.keys(fields ?? {})),
        ruleset.id,
      ).toContain("conditions");
    }
  });
});

test("a client that has dropped out fails the check", async () => {
  await withServer("affray", async ({ origin }) => {
    const fight = await Fight.open(origin, 0);
    fight.leave();
    await expect(fight.verify()).rejects.toThrow("lost its connection");
  });
});
