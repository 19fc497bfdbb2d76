import type { Play } from "../../engine/play.ts";
import type { Combatant } from "../../state/records.ts";
import { gmOnly } from "../../visibility/audience.ts";
import { amountOf } from "../d20/amount.ts";
import type { Wawn } from "./game.ts";
import { heal } from "./healing.ts";
import { trueLevel } from "./levels.ts";

/** After damage that is not silent. All are tested against the true Health that the damage left. */
export function fireContingencies(play: Play<Wawn>, victim: Combatant<Wawn>): void {
  if (victim.status === "dead") return;
  for (const [index, contingency] of victim.sheet.contingencies.entries()) {
    const mark = `contingency-${index}`;
    if (victim.marks.includes(mark) || trueLevel(victim, "health").value >= contingency.below) continue;
    play.update(victim, { marks: [...play.current(victim).marks, mark] });
    const passage = play.passage(victim, "Contingency");
    play.mention(`${victim.name}'s contingency fires`, passage.visibility);
    passage.note("A contingency fires");
    if (contingency.note !== undefined) {
      const text = `For the GM: ${contingency.note.replace(/\.$/, "")}`;
      play.mention(text, gmOnly);
      passage.write({ kind: "noted", text }, gmOnly);
    }
    if (contingency.heal === undefined) continue;
    const { total } = passage.roll("Healing", amountOf(contingency.heal));
    heal(passage, { amount: total, pool: "health", magical: false, restoration: false });
  }
}
