import type { ConditionInfo } from "../../engine/ruleset.ts";

export const dying: ConditionInfo = {
  id: "dying",
  label: "Dying",
  description: "Each pool below 0 falls further at the start of its turn, until it is healed at all.",
};

/** What silent damage does in place of downing, for each pool. */
export const decay = {
  health: {
    id: "decayed",
    label: "Decayed",
    description: "Silently below 0 Health, and losing more each turn. Only the GM sees this.",
    secret: true,
  },
  psyche: {
    id: "depraved",
    label: "Depraved",
    description: "Silently below 0 Psyche, and losing more each turn. Only the GM sees this.",
    secret: true,
  },
} satisfies Record<string, ConditionInfo>;

export const endedByDamage: ConditionInfo[] = ["Asleep", "Fascinated"].map((label) => ({
  id: label.toLowerCase(),
  label,
  description: "Cannot act. Damage ends it, unless the damage is silent.",
  stopsActing: true,
}));

export const conditions = [dying, ...endedByDamage, ...Object.values(decay)];
