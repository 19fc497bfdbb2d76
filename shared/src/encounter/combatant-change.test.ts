import { expect, test } from "vitest";
import { rulesets } from "../rulesets/index.ts";
import { playRandomFight } from "../testing/random-fight.ts";
import { combatantChange } from "./combatant-change.ts";
import { fixPiece } from "./piece.ts";

// Whether the short way is taken can depend on a secret, so not even the order of the fields may show it.
test.each(rulesets)(
  "in $name, what is told of combatants is to the byte what drawing them all would tell",
  (ruleset) => {
    for (const seed of [1, 2, 3]) {
      playRandomFight(ruleset, seed, 200, (send, { fight }) => {
        const before = fight.position.state;
        if (send().error) return;
        const after = fight.position.state;
        const drawn = [...new Set([...before.combatants.keys(), ...after.combatants.keys()])]
          .sort()
          .flatMap(
            (id) =>
              fixPiece((sees) =>
                combatantChange({ ruleset, state: before, sees }, { ruleset, state: after, sees }, id),
              ) ?? [],
          );
        const told = fight.entries
          .at(-1)
          .showing.changes.filter(
            (piece) => (piece.public ?? piece.gm ?? Object.values(piece.seats)[0]).collection === "combatants",
          );
        expect(JSON.stringify(told)).toBe(JSON.stringify(drawn));
      });
    }
  },
);
