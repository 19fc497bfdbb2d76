import type { ConditionInfo } from "../../engine/ruleset.ts";

export const conditions = {
  wounded: { id: "wounded", label: "Wounded", description: "At half its Wounds or fewer." },
  dying: { id: "dying", label: "Dying", description: "Down with no Wounds left. Death is the GM's call." },
  unconscious: {
    id: "unconscious",
    label: "Unconscious",
    description: "Knocked out by nonlethal damage, until it is healed.",
    stopsActing: true,
  },
  baned: {
    id: "baned",
    label: "Baned",
    description: "Struck by its bane: no regeneration and no magical healing until a long rest.",
  },
} satisfies Record<string, ConditionInfo>;
