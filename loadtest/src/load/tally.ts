import type { Refusal } from "@affray/shared/refusal";
import type { IntentKind } from "./table.ts";

/** What became of the intents of one measurement window. */
export class Tally {
  readonly kinds: Record<IntentKind, number> = { attack: 0, areaAttack: 0, move: 0, endTurn: 0, upkeep: 0, number: 0 };
  readonly refusals: Refusal["error"][] = [];
  /** Of the intents that were carried out. */
  readonly latenciesMs: number[] = [];
  /** How long after its time in the schedule the generator got to each intent. */
  readonly lagsMs: number[] = [];

  record(kind: IntentKind, refusal: Refusal | undefined, latencyMs: number): void {
    if (refusal) {
      this.refusals.push(refusal.error);
      return;
    }
    this.kinds[kind]++;
    this.latenciesMs.push(latencyMs);
  }

  get done(): number {
    return this.latenciesMs.length;
  }

  get mix(): Mix {
    const { attack, areaAttack, move, endTurn, upkeep } = this.kinds;
    return {
      attacks: (attack + areaAttack) / this.done,
      areasAmongAttacks: areaAttack / (attack + areaAttack),
      moves: move / this.done,
      turnEnds: endTurn / this.done,
      upkeep: upkeep / this.done,
      refused: this.refusals.length / (this.done + this.refusals.length),
    };
  }

  /** Throws if the bots played a lighter game than the benchmark promises. */
  checkMix(): void {
    const { mix } = this;
    const isFair = mix.attacks >= 0.5 && mix.areasAmongAttacks >= 0.2 && mix.refused < 0.02;
    if (isFair) return;
    const example = this.refusals[0] ? ` The first refusal: ${this.refusals[0].message}` : "";
    throw new Error(
      `The bots must play half attacks, a fifth of them with an area, with under 2% refused. They played ${formatMix(mix)}.${example}`,
    );
  }
}

/** Shares of the intents carried out, apart from `areasAmongAttacks`, and `refused`, which is of all that were sent. */
export type Mix = Record<"attacks" | "areasAmongAttacks" | "moves" | "turnEnds" | "upkeep" | "refused", number>;

export function formatMix({ attacks, areasAmongAttacks, moves, turnEnds, upkeep, refused }: Mix): string {
  const percent = (share: number): string => `${(100 * share).toFixed(1)}%`;
  return [
    `${percent(attacks)} attacks (${percent(areasAmongAttacks)} of them with an area)`,
    `${percent(moves)} moves`,
    `${percent(turnEnds)} turn ends`,
    `${percent(upkeep)} upkeep`,
    `${percent(refused)} refused`,
  ].join(", ");
}
