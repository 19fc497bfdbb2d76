import { expect, test } from "vitest";
import { vitality } from "../rulesets/vitality/index.ts";
import { Fight, gm, spectator } from "../testing/fight.ts";
import { recapOf } from "./recap.ts";
import { formatSpending } from "./spending.ts";
import { Timeline } from "./timeline.ts";
import { formatRecap } from "./wording.ts";

test("a recap credits an ability's damage, and counts what was spent but not what was undone or corrected", () => {
  const fight = new Fight(vitality);
  const sheet = { vitality: 40, wounds: 10 };
  const bolt = { id: "bolt", name: "Bolt", spends: { slots: 1 }, do: [{ damage: "3 fire" }, { give: "prone" }] };
  fight.add("Witch", [0, 0], sheet, { abilities: [bolt], resources: [{ id: "slots", name: "Slots", max: 9 }] });
  fight.add("Vera", [1, 0], sheet);
  const use = { type: "use", actor: "Witch", ability: "bolt", target: "Vera" };
  const correction = { type: "set", target: "Witch", resources: { slots: 1 } };
  for (const command of [
    use,
    use,
    use,
    { type: "undo" },
    correction,
    { type: "escape", actor: "Vera", condition: "prone" },
  ])
    expect(fight.send(command)).not.toHaveProperty("error");
  const recapFor = (member) =>
    recapOf(new Timeline({ view: new Fight(vitality).view(member), walls: [] }, fight.log(member)), {
      first: 1,
      last: Infinity,
    });

  expect(recapFor(gm).tallies[0]).toMatchObject({ name: "Witch", dealt: { amount: 6 } });
  expect(formatRecap("T", recapFor(gm))).toContain("- Witch spent 2 from Slots\n- Vera stood up");
  expect(recapFor(spectator).spending.map(formatSpending)).toEqual(["Vera stood up"]);
});
