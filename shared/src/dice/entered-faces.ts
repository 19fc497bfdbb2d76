import { type Refusal, refuse } from "../refusal.ts";
import type { Die, Purpose, Rolls } from "./dice.ts";

/** The faces of real dice that came with a command, handed out in order for each purpose. */
export class EnteredFaces {
  /** The first face that its die does not have. */
  fault: Refusal | undefined;
  readonly #rolls: Rolls;
  readonly #used: Partial<Record<Purpose, number>> = {};

  constructor(rolls: Rolls) {
    this.#rolls = rolls;
  }

  take(purpose: Purpose, sides: number): Die | undefined {
    const index = this.#used[purpose] ?? 0;
    const face = this.#rolls[purpose]?.[index];
    if (face === undefined) return undefined;
    this.#used[purpose] = index + 1;
    if (face >= 1 && face <= sides) return { sides, face, entered: true };
    this.fault ??= refuse("bad-roll", `A d${sides} has no face ${face} (entered "${purpose}" die ${index + 1}).`);
    return undefined;
  }
}
