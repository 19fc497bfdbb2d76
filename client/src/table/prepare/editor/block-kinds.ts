import { type Field, fieldsOf, type Values, variantsOf } from "@affray/shared/forms/fields";
import { typicalEffects } from "@affray/shared/forms/patterns";
import { abilityStepSchema, abilityTestSchema, grantSchema } from "@affray/shared/protocol/steps";
import { useTable } from "../../table.ts";
import { useNames } from "./reference-controls.tsx";

/** One kind of step, test or modifier. */
export interface BlockKind {
  /** The field that tells it from the other kinds. */
  key: string;
  title: string;
  fields: Field[];
  /** A new one, which is valid as it is. Absent if there is nothing here for it to name. */
  fresh: Values | undefined;
}

type Row = [key: string, title: string, first: unknown, more?: Values];

export interface BlockFamily {
  noun: string;
  kinds: BlockKind[];
}

function kindsOf(variants: readonly Field[][], rows: Row[]): BlockKind[] {
  return rows.map(([key, title, first, more]) => {
    const fields = variants.find((each) => each.find(({ required }) => required)?.key === key) ?? [];
    const isGeneral = (field: Field): number => Number(field.key === "on" || field.key === "if");
    return {
      key,
      title,
      fields: fields.toSorted((a, b) => Number(b.key === key) - Number(a.key === key) || isGeneral(a) - isGeneral(b)),
      fresh: first === undefined ? undefined : { [key]: first, ...more },
    };
  });
}

/** The kinds of block that a list of this format holds. A save and an attack come before damage, since they may have it too. */
export function useBlockFamily(format: string | undefined): BlockFamily {
  const { dc, dart } = typicalEffects(useTable().ruleset);
  const { weapons, abilities, resources, conditions } = useNames();
  const [weapon, ability, resource, condition] = [weapons, abilities, resources, conditions].map((list) => list[0]?.id);
  if (format === "modifiers") {
    return { noun: "modifier", kinds: kindsOf([fieldsOf(grantSchema)], [["to", "Modifier", "attack", { by: 1 }]]) };
  }
  if (format === "tests") {
    const rows: Row[] = [
      ["targetHas", "The target's condition", condition],
      ["selfHas", "The user's condition", condition],
      ["targetIs", "The target's trait", "undead"],
      ["gaveTarget", "A condition that the user gave", condition],
      ["sizeAtMost", "The target's size", 2],
      ["within", "The distance", 1],
      ["alliesBeside", "Allies beside the target", 1],
      ["weapon", "The weapon", weapon],
      ["attacksMade", "Attacks made this turn", 1],
      ["justHit", "The user has just hit", weapon],
      ["hitsInARow", "Hits in a row", 2],
      ["hurtBy", "Damage that the user has taken", "fire"],
      ["tag", "A tag of the effect", "fear"],
      ["inFight", "Whether there is a fight", true],
      ["any", "One of several tests", [{ within: 1 }]],
    ];
    return { noun: "test", kinds: kindsOf(variantsOf(abilityTestSchema), rows) };
  }
  const rows: Row[] = [
    ["save", "Call for a save", "reflex", { dc }],
    ["attack", "Attack with no weapon", 0, { damage: dart }],
    ["check", "Roll against a save", 0, { against: "fortitude" }],
    ["damage", "Deal damage", dart],
    ["strike", "Strike with a weapon", weapon],
    ["give", "Give a condition", condition ?? { id: "own", label: "" }],
    ["remove", "End a condition", condition],
    ["heal", "Heal", "1d8"],
    ["push", "Push or pull", 1],
    ["restore", "Refill a resource", resource],
    ["recharge", "Recharge an ability", ability, { on: "self" }],
    ["reduce", "Soften a hit", 5],
    ["note", "Leave it to the GM", ""],
  ];
  return { noun: "step", kinds: kindsOf(variantsOf(abilityStepSchema), rows) };
}
