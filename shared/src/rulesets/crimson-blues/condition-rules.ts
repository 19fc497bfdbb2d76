import { type ConditionRule, conditionRuleSchema } from "../../protocol/steps.ts";

/** House ruling, all of them: the game names these conditions but does not define them. */
export const houseConditions: ConditionRule[] = [
  { label: "Bleeding", tick: "1", stacks: true, sparesVehicles: true },
  { label: "Severe Bleeding", tick: "3", stacks: true, sparesVehicles: true },
  { label: "Crippled", mov: "halved", stacks: true },
  { label: "Headshot", stopsActing: true, stacks: true },
  { label: "Stunned", stopsActing: true },
  { label: "Burning", tick: "1d6" },
  { label: "Poisoned", grants: [{ to: "attack", by: -1 }] },
  { label: "Ionised", halvesHealing: true },
  { label: "Electrified", mov: "none" },
  { label: "Cursed", grants: [{ to: "save", by: -1 }] },
  { label: "Illuminated", seenThroughSmoke: true },
].map((condition) => conditionRuleSchema.parse({ id: condition.label, ...condition }));
