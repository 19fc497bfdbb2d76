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
  toHit(passage: Passage, total: number): Reduction[];
  toTurn(combatant: Combatant): void;
  /** `standing` is the subject as it was before it fell. It reacts once the rest of the command is done. */
  toFall(passage: Passage, standing: Combatant): void;
}

export interface Reduction {
  label: Words;
  amount: number;
}

export const noReactions: Reactions = {
  toStep() {},
  toAttack: (_, roll) => roll(),
  toHit: () => [],
  toTurn() {},
  toFall() {},
};
