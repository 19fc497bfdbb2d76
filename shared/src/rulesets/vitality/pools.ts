import { correctPools } from "../../commands/corrections.ts";
import { diceOf } from "../../dice/expression.ts";
import type { Passage } from "../../engine/passage.ts";
import type { Play } from "../../engine/play.ts";
import type { Healing } from "../../engine/ruleset.ts";
import type { Status } from "../../ledger/steps.ts";
import { endCondition, hasCondition, inflict } from "../../mechanics/conditions.ts";
import type { Combatant, Condition, Pools } from "../../state/records.ts";
import type { Hit } from "../d20/game.ts";
import { outlastPersistent, staunch } from "../d20/persistent.ts";
import { hasTag } from "../d20/profile.ts";
import { traitAmong } from "../d20/sheet.ts";
import { baneIn } from "./banes.ts";
import { conditions } from "./conditions.ts";
import type { SecretWars } from "./game.ts";

export function poolsOf({ vitality, wounds }: SecretWars["sheet"]): Pools {
  return { vitality: { value: vitality, max: vitality }, wounds: { value: wounds, max: wounds } };
}

/** Both pools count, but a bane can leave a creature near its last Wound with Vitality to spare. */
export function vigourOf({ vitality, wounds }: Pools): number {
  if (!vitality || !wounds) return 0;
  return Math.min((vitality.value + wounds.value) / (vitality.max + wounds.max), wounds.value / wounds.max);
}

export function land(passage: Passage<SecretWars>, { profile, dice, total }: Hit): void {
  const { sheet, pools } = passage.subject;
  const isNonlethal = hasTag(profile, "nonlethal");
  const leftOver = passage.changePool("vitality", -total);
  if (!isNonlethal) passage.changePool("wounds", -leftOver);
  else if (leftOver > 0) passage.note("Nonlethal damage touches only Vitality");

  const bane = baneIn(profile, sheet);
  if (bane && sheet.baneWounds && !isNonlethal && dice.length > 0) {
    passage.adjust("Its bane deals a Wound for each die", dice.length);
    passage.deal(dice.length, { apart: dice.length === 1 ? "Wound" : "Wounds" });
    passage.changePool("wounds", -dice.length);
  }
  if (bane) inflict(passage, conditions.baned, { house: true });

  if (isNonlethal && total > 0 && pools.vitality?.value === 0) {
    inflict(passage, conditions.unconscious, { why: "it had no Vitality left", house: true });
    passage.setStatus("down");
  }
  if (total > 0 || bane) fall(passage);
}

function fall(passage: Passage<SecretWars>): void {
  const { wounds } = passage.subject.pools;
  if (!wounds || passage.subject.status === "dead") return;
  if (wounds.value * 2 <= wounds.max) inflict(passage, conditions.wounded);
  if (wounds.value > 0) return;
  inflict(passage, conditions.dying);
  passage.setStatus("down");
}

export function settle(passage: Passage<SecretWars>): void {
  fall(passage);
  const { pools, status } = passage.subject;
  if (!pools.wounds || pools.wounds.value === 0) return;
  if (pools.wounds.value * 2 > pools.wounds.max) endCondition(passage, "wounded");
  endCondition(passage, "dying");
  if (status === "down" && !hasCondition(passage.subject, "unconscious")) passage.setStatus("up");
}

function restore(passage: Passage<SecretWars>, pool: string, amount: number): void {
  passage.write({ kind: "healed", amount });
  passage.changePool(pool, amount);
  if (amount > 0) endCondition(passage, "unconscious");
  settle(passage);
}

export function heal(passage: Passage<SecretWars>, { amount, pool = "vitality", magical }: Healing): void {
  if (magical && hasCondition(passage.subject, "baned")) {
    passage.adjust("Baned, so magic cannot heal it", -amount, { house: true });
    passage.write({ kind: "healed", amount: 0 });
    return;
  }
  restore(passage, pool, amount);
  if (magical) staunch(passage);
}

export function regenerate(play: Play<SecretWars>, combatant: Combatant<SecretWars>): void {
  const { sheet, pools, status } = combatant;
  const missing = pools.vitality ? pools.vitality.max - pools.vitality.value : 0;
  if (sheet.regeneration === 0 || missing === 0 || status !== "up") return;
  const passage = play.passage(combatant, "Regeneration");
  if (hasCondition(combatant, "baned")) passage.note("Baned, so it does not regenerate");
  else {
    const { total } = passage.roll("Regeneration", diceOf(0, 0, sheet.regeneration), { house: true });
    passage.write({ kind: "healed", amount: total });
    passage.changePool("vitality", total);
  }
}

export function rest(passage: Passage<SecretWars>, length: "short" | "long"): void {
  const { sheet } = passage.subject;
  if (length === "short") {
    restore(passage, "vitality", passage.roll("Rest", diceOf(1, 8, sheet.con)).total);
    return;
  }
  passage.changePool("vitality", sheet.vitality);
  if (traitAmong(sheet, "vampire")) passage.note(passage.defence("A vampire regains no Wound by resting", ""));
  else passage.changePool("wounds", 1);
  endCondition(passage, "baned");
  endCondition(passage, "unconscious");
  outlastPersistent(passage);
  settle(passage);
}

export function correct(
  passage: Passage<SecretWars>,
  pools: Readonly<Record<string, number>>,
  status: Status | undefined,
): void {
  const isRaised = Object.entries(pools).some(([id, value]) => value > (passage.subject.pools[id]?.value ?? 0));
  if (isRaised || status === "up") endCondition(passage, "unconscious");
  correctPools(passage, pools, status);
  if (passage.subject.status !== "down") endCondition(passage, "dying");
}

export function treat(passage: Passage<SecretWars>, { id }: Condition): void {
  if (id === "unconscious") settle(passage);
}
