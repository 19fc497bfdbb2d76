import type { Values } from "@affray/shared/forms/fields";
import { describeAbility, describeCondition, type Names } from "@affray/shared/mechanics/ability-wording";
import { type Ability, abilitySchema } from "@affray/shared/protocol/abilities";
import { conditionRuleSchema } from "@affray/shared/protocol/steps";

/** Says a rule in words, or nothing while it is unfinished. */
export type Sayer = (values: Values, names: Names) => string | undefined;

/** What an ability does can be read before it has a name, and apart from the resources that a library keeps with it. */
export function readDraft({ resources: _, ...values }: Values): Ability | undefined {
  return abilitySchema.safeParse({ ...values, id: "draft", name: "Draft" }).data;
}

export const sayAbility: Sayer = (values, names) => {
  const ability = readDraft(values);
  return ability && describeAbility(ability, names);
};

export const sayCondition: Sayer = (values, names) => {
  const rule = conditionRuleSchema.safeParse({ ...values, id: "draft", label: "Draft" }).data;
  return rule && describeCondition(rule, names);
};
