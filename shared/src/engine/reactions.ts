import type { Combatant } from "../state/records.ts";
import type { Words } from "../visibility/report.ts";
import type { Passage } from "./passage.ts";

/** The moments at which the rules let combatants react. Afterwards anyone may be down or elsewhere. */
export interface Reactions {
  /** The mover is about to leave the square that it stands on. */
  toStep(mover: Combatant): void;
  /** The passage's source is about to roll an attack against its subject. `roll` is not called if it no longer can. */
  toAttack<Result>(passage: Passage, roll: () => Result): Result | undefined;
  /** A hit is about to cost the passage's subject `total`. Gives what comes off that, each part with its reason. */
  toHit(passage: Passage, total: number, types: readonly string[]): Reduction[];
  toTurn(combatant: Combatant, when: "turn-starts" | "turn-ends"): void;
  /** `standing` is the subject as it was before it fell. It reacts at `finish`, when the rest of the command is done. */
  toFall(passage: Passage, standing: Combatant): void;
  finish(): void;
}

export interface Reduction {
  label: Words;
  amount: number;
}

/**
 * Lets others react to a hit, given as amounts after defences, and gives what is left of each.
 * What a reaction takes off comes from the first amounts first.
 */
export function afterReactions<Part extends { amount: number; type?: string }>(
  passage: Passage,
  parts: readonly Part[],
): readonly Part[] {
  const total = parts.reduce((sum, { amount }) => sum + amount, 0);
  const types = parts.flatMap(({ amount, type }) => (amount > 0 && type ? type : []));
  let left = parts;
  for (const reduction of total > 0 ? passage.play.reactions.toHit(passage, total, types) : []) {
    let owed = reduction.amount;
    left = left.map((part) => {
      const taken = Math.min(owed, part.amount);
      owed -= taken;
      if (taken > 0) passage.adjust(reduction.label, -taken, { type: part.type, house: true });
      return { ...part, amount: part.amount - taken };
    });
  }
  return left;
}

export const noReactions: Reactions = {
  toStep() {},
  toAttack: (_, roll) => roll(),
  toHit: () => [],
  toTurn() {},
  toFall() {},
  finish() {},
};
