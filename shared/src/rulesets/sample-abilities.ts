import type { z } from "zod";
import type { abilitySchema } from "../protocol/abilities.ts";
import type { AbilityStep } from "../protocol/steps.ts";

export type SampleAbility = z.input<typeof abilitySchema>;

/** Raising it helps the bearer's defence for a round, and lets it block. */
export function shield(name: string, hardness: number): SampleAbility[] {
  const grants = [{ to: "defence", by: 2, kind: "circumstance" } as const];
  return [
    {
      id: "raise",
      name: `Raise ${name}`,
      do: [{ give: { id: "shielded", label: "Shielded", grants }, rounds: 1, on: "self" }],
    },
    { id: "block", name: `${name} Block`, when: "damaged", if: [{ selfHas: "shielded" }], do: [{ reduce: hardness }] },
  ];
}

export function reactiveStrike(weapon: string): SampleAbility {
  return { id: "reactive-strike", name: "Reactive Strike", when: "enemy-moves", do: [{ strike: weapon }] };
}

export function venom(id: string, label: string, dc: number): AbilityStep {
  const stages = [{ do: [{ damage: "1d4 poison" }] }, { do: [{ damage: "2d4 poison" }], implies: ["clumsy"] }];
  return { save: "fortitude", dc, onFailure: [{ give: { id, label, shakeOff: { save: "fortitude" }, stages } }] };
}
