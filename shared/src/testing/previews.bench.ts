import { bench, describe } from "vitest";
import { oddsOf } from "../preview/odds.ts";
import { previewMove, previewStrike, turnOf } from "../preview/rehearsal.ts";
import { armed, attackOf } from "./fight.ts";
import { Skirmish } from "./skirmish.ts";

const fight = new Skirmish();
const walls = Array.from({ length: 2_000 }, (_, index) => {
  const [x, y] = [30 + (index % 45) * 3, Math.floor(index / 45) * 3];
  return { from: [x, y], to: index % 2 ? [x + 2, y] : [x, y + 2] };
});
fight.play({ type: "editScene", width: 200, height: 150, walls });
fight.soldier("a", [5, 10], { controller: fight.ann.seat, ...armed("3d6 EXP-DMG | M.EXP", { range: "LR" }) });
for (let index = 0; index < 12; index++) fight.soldier(`near-${index}`, [14 + (index % 4), 9 + Math.floor(index / 4)]);
for (let index = 0; index < 187; index++) {
  fight.soldier(`far-${index}`, [40 + (index % 20) * 5, 5 + Math.floor(index / 20) * 7]);
}
const knowledge = fight.knowledge(fight.ann);
const grenade = attackOf("a", [15, 10]);

describe("200 tokens and 2,000 walls", () => {
  bench("the action bar", () => turnOf(knowledge, "a"));
  bench("a move of 6 squares", () => previewMove(knowledge, "a", [9, 14]));
  bench("a move of 125 squares", () => previewMove(knowledge, "a", [100, 70]));
  bench("a grenade among a dozen", () => previewStrike(knowledge, grenade));
  bench("100 trials of its odds", () => {
    let trials = 0;
    oddsOf(knowledge, grenade, () => ++trials >= 100);
  });
});
