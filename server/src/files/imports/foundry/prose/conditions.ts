// Pathfinder's conditions, as the table's own or as ones written in place.
import type { ConditionRule, GiveStep, Grant } from "@affray/shared/protocol/steps";
import { houseConditions } from "@affray/shared/rulesets/d20/conditions";
import { capitalised } from "@affray/shared/wording";
import type { Terms } from "../terms.ts";

type Rules = Omit<ConditionRule, "id" | "label">;

const penalty = (to: Grant["to"], by: Grant["by"]): Grant => ({ to, by, kind: "status" });

/** Those that a new table lacks, with as much of their rules as it can play. */
const written = new Map<string, Rules>(
  Object.entries({
    immobilized: { stopsMoving: true },
    fatigued: { grants: [penalty("defence", -1), penalty("save", -1)] },
    stupefied: { grants: [penalty("will", "-value")] },
    drained: { grants: [penalty("fortitude", "-value")] },
    restrained: { implies: ["off-guard"], stopsMoving: true },
    confused: { implies: ["off-guard"], stopsReacting: true },
    petrified: { stopsActing: true },
    dazzled: {},
    deafened: {},
    doomed: {},
    fascinated: {},
    fleeing: {},
  }),
);
const whollyWritten = ["immobilized", "fatigued"];

export const conditionName = `(${[...houseConditions.map(({ id }) => id), ...written.keys(), "paralyzed", "flat-footed"].join("|")})`;

/** Pathfinder's stunned counts actions, where the table's counts turns. */
const stunnedBriefly: ConditionRule = {
  id: "stunned-briefly",
  label: "Stunned",
  grants: [{ to: "actions", by: "-value" }],
  stopsReacting: true,
};
const actionsInTurn = 3;

export interface Given {
  step: GiveStep;
  /** All of its rules are played. */
  whole: boolean;
}

export function giving(terms: Terms, name: string, value?: number): Given {
  const id = terms.tag(name);
  if (id === "stunned" && value) {
    if (value < actionsInTurn) return { step: { give: stunnedBriefly, value, until: "turn-end" }, whole: true };
    return { step: { give: id, value: Math.floor(value / actionsInTurn) }, whole: value % actionsInTurn === 0 };
  }
  const give = terms.condition(name) ?? { id, label: capitalised(id), ...written.get(id) };
  return { step: { give, ...(value && { value }) }, whole: typeof give === "string" || whollyWritten.includes(id) };
}

export function ruleOf({ give }: GiveStep): ConditionRule | undefined {
  return typeof give === "string" ? houseConditions.find(({ id }) => id === give) : give;
}

/** Without a duration, it still does not last for ever. */
export function endsByItself(step: GiveStep): boolean {
  const { fades, escape: wayOut, stages } = ruleOf(step) ?? {};
  return Boolean(step.rounds ?? step.until ?? fades ?? wayOut ?? stages);
}
