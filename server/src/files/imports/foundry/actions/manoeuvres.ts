// The skill actions that creatures use on their foes.
import type { AbilityStep, ByDegree, CheckStep } from "@affray/shared/protocol/steps";
import type { Conversion } from "../conversion.ts";

export const manoeuvreName = "(Grapple|Trip|Shove|Demoralize)";

/** `name` may also be "pull" or "swallow". `far` is in squares. An untrained skill is its attribute alone. */
export function manoeuvreOf(name: string, conversion: Conversion, far = 1): CheckStep | undefined {
  const roll = (skill: string, attribute: string, against: string, outcomes: ByDegree): CheckStep => ({
    check: conversion.skill(skill) ?? (conversion.creature.abilities[attribute]?.mod ?? 0) + conversion.adjustment,
    against,
    ...outcomes,
  });
  const athletics = (against: string, outcomes: ByDegree): CheckStep => roll("athletics", "str", against, outcomes);
  const onCriticalFailure: AbilityStep[] = [{ give: "prone", on: "self" }];
  switch (name.toLowerCase()) {
    case "grapple":
      return athletics("fortitude", { onSuccess: [{ give: "grabbed" }] });
    case "trip": {
      const damage = conversion.terms.profile([{ amount: "1d6", type: "bludgeoning" }]) ?? "";
      const prone = { give: "prone" };
      return athletics("reflex", { onSuccess: [prone], onCriticalSuccess: [prone, { damage }], onCriticalFailure });
    }
    case "shove":
      return athletics("fortitude", {
        onSuccess: [{ push: far }],
        onCriticalSuccess: [{ push: far * 2 }],
        onCriticalFailure,
      });
    case "pull":
      return athletics("fortitude", { onSuccess: [{ push: -far }] });
    case "swallow":
      return athletics("reflex", {});
    case "demoralize":
      return roll("intimidation", "cha", "will", {
        onSuccess: [{ give: "frightened" }],
        onCriticalSuccess: [{ give: "frightened", value: 2 }],
      });
    default:
      return undefined;
  }
}
