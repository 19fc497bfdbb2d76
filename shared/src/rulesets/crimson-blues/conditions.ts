import type { Passage } from "../../engine/passage.ts";
import { inflict } from "../../mechanics/conditions.ts";
import type { ConditionRule } from "../../protocol/steps.ts";
import type { Combatant } from "../../state/records.ts";
import type { Duration } from "./bands.ts";
import { houseConditions } from "./condition-rules.ts";
import type { CrimsonBlues } from "./game.ts";
import { isVehicle } from "./sheet.ts";

export function shrugsOff({ sheet }: Combatant<CrimsonBlues>, { sparesVehicles }: ConditionRule): string | undefined {
  return sparesVehicles && isVehicle(sheet) ? "it does not affect a vehicle" : undefined;
}

/** With no duration it lasts until treated. One that the GM has deleted from the settings is only a marker. */
export function inflictCondition(passage: Passage<CrimsonBlues>, id: string, duration?: Duration, house = false): void {
  const { settings } = passage.play;
  const usual = houseConditions.find((each) => each.id === id);
  const rule =
    settings.conditions.find((each) => each.id === id) ?? (usual && { id, label: usual.label, stacks: usual.stacks });
  if (rule) inflict(passage, rule, { rounds: duration && settings.durations[duration], house });
}
