import { expect, test } from "vitest";
import { rulesets } from "../rulesets/index.ts";
import { Fight, gm, spectator } from "../testing/fight.ts";
import { playRandomFight } from "../testing/random-fight.ts";
import { loadCheckpoint, saveCheckpoint, savedCheckpointSchema } from "./checkpoint.ts";

const reopened = (checkpoint) =>
  loadCheckpoint(savedCheckpointSchema.parse(JSON.parse(JSON.stringify(saveCheckpoint(checkpoint)))));
const gameIn = ({ seq, prompts, waitingFor, requests, ...game }) => game;

/** One face for each size of die, so that two runs meet the same faces however far past a question either goes. */
function steadyDice(seed) {
  return { roll: (sides) => 1 + ((seed * 7) % sides) };
}

test.each(rulesets)("in random fights of $name, asking changes nothing, and yes to all is `always`", (ruleset) => {
  let compared = 0;
  for (const seed of [1, 2]) {
    playRandomFight(ruleset, seed, 300, (send, { fight, players, command, sender }) => {
      const { checkpoint } = fight;
      const members = [gm, spectator, ...players];
      const answer = send();
      if (answer.type !== "prompt" || checkpoint.state.prompts.size > 0) return;

      const [asking, always] = [new Fight(ruleset), new Fight(ruleset)];
      for (const table of [asking, always]) {
        for (const { name } of players) table.seat(name);
        Object.assign(table, { checkpoint, dice: steadyDice(compared), entries: fight.entries.slice(0, -1) });
      }
      for (const member of members) expect(gameIn(fight.view(member))).toEqual(gameIn(always.view(member)));

      always.takesAskAsAlways = true;
      const plain = { ...command, rolls: undefined };
      if (always.send(plain, sender).error || asking.send(plain, sender).type !== "prompt") return;
      for (let { waitingFor } = asking.view(); waitingFor !== undefined; { waitingFor } = asking.view()) {
        asking.checkpoint = reopened(asking.checkpoint);
        asking.play({ type: "respond", actor: waitingFor, use: true });
      }
      // One that the sender cannot see is never asked.
      if (asking.ledger().includes("could have used")) return;
      expect(gameIn(asking.view())).toEqual(gameIn(always.view()));
      expect(asking.ledger()).toBe(always.ledger());
      compared++;
    });
  }
  expect(compared).toBeGreaterThan(5);
});
