export const damageTypes = ["DMG", "DR", "CR", "EXP", "BURN", "CHEM", "RAD", "EMP", "PSI"] as const;
export type DamageType = (typeof damageTypes)[number];

interface TypeRules {
  /** The traits against which it rolls 2 more dice. */
  vulnerable?: readonly string[];
  /** On a critical: one more die from CHP, a roll on the table, or a condition. */
  critDamage?: true;
  critTable?: true;
  critCondition?: string;
}

export const typeRules: Record<DamageType, TypeRules> = {
  DMG: { critDamage: true, critTable: true },
  DR: {},
  CR: { critDamage: true, critTable: true },
  EXP: { critTable: true },
  BURN: { vulnerable: ["animal", "plant"], critCondition: "burning" },
  CHEM: { vulnerable: ["animal", "cryptid"], critCondition: "poisoned" },
  RAD: { vulnerable: ["cryptid", "eldritch"], critCondition: "ionised" },
  EMP: { vulnerable: ["robot"], critCondition: "electrified" },
  PSI: { vulnerable: ["sentient"], critCondition: "cursed" },
};

export const vulnerabilityDice = 2;

export function formatType(type: DamageType): string {
  return type === "DMG" ? type : `${type}-DMG`;
}
