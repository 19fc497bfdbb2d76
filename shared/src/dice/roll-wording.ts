import { type Purpose, purposeSchema, type Rolls } from "./dice.ts";

export const purposeNames: Record<Purpose, string> = {
  attack: "Attack",
  damage: "Damage or healing",
  save: "Saves",
  check: "Checks and /roll",
  initiative: "Initiative",
  confirm: "Confirming a critical",
  frags: "Fragments",
  critDamage: "Critical damage",
  critEffect: "Critical effect",
  recharge: "Recharge or duration",
};

export function formatRolls(rolls: Rolls): string {
  return purposeSchema.options
    .flatMap((purpose) => (rolls[purpose] ? `${purposeNames[purpose]} ${rolls[purpose].join(", ")}` : []))
    .join("; ");
}
