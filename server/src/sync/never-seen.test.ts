import { seededDice } from "@affray/shared/dice/seeded-dice";
import { previewMove } from "@affray/shared/preview/rehearsal";
import { rulesets } from "@affray/shared/rulesets/index";
import { Fight, spectator } from "@affray/shared/testing/fight";
import { vaultProbes, vaultScene, vaultSecrets } from "@affray/shared/testing/vault";
import fc from "fast-check";
import { expect, test } from "vitest";
import { AudienceState } from "./audience-state.ts";
import { PendingEntry } from "./pending-entry.ts";

const probes = 16;

/** All that a player and a spectator are told in an evening outside the vault, and how many secrets the GM made. */
function evening(ruleset, seed, secretSeed) {
  const fight = new Fight(ruleset);
  const ann = fight.seat("Ann");
  const audiences = [ann, spectator].map((member) => new AudienceState(member, fight.view(member)));
  for (const command of vaultScene(ruleset, ann.seat, seed, secretSeed)) fight.play(command);
  const secrets = vaultSecrets(ruleset, secretSeed, 3 * probes);
  let made = 0;
  const answers = vaultProbes(seed, probes).map((command, index) => {
    for (const secret of secrets.splice(0, 3)) if (!fight.refusal(secret)) made++;
    fight.dice = seededDice(index);
    const preview = command.to && previewMove(fight.knowledge(ann), "hero", command.to);
    const answer = fight.send(command, ann);
    fight.dice = seededDice(secretSeed + index);
    return [preview, answer, [...fight.knowledge(ann).walls]];
  });
  const frames = audiences.flatMap((audience) => {
    for (const entry of fight.entries) audience.enqueue(new PendingEntry(entry));
    return [...audience.catchUp(), audience.fullState()].map((frame) => Buffer.from(frame).toString("latin1"));
  });
  return { told: JSON.stringify([answers, frames, fight.everything(ann), fight.everything(spectator)], null, 1), made };
}

test.each(rulesets)(
  "two tables of $name that differ only in what the party never saw send it the same frames and refusals",
  (ruleset) => {
    const seed = fc.noBias(fc.nat());
    const property = fc.property(seed, seed, seed, (open, one, other) => {
      const [first, second] = [one, other].map((secretSeed) => evening(ruleset, open, secretSeed));
      expect(first.told).toBe(second.told);
      expect(first.made).toBeGreaterThan(10);
    });
    fc.assert(property, { seed: 1, numRuns: 5, endOnFailure: true });
  },
);
