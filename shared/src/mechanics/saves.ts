import type { Passage } from "../engine/passage.ts";
import type { SaveStep } from "../protocol/steps.ts";
import { capitalised } from "../wording.ts";
import { type Occasion, rollWith, tallyOf, totalOf } from "./modifiers.ts";

/** Worst first. `share` is of the damage, and `stages` is how far a venom moves. */
export const degrees = [
  { name: "critical failure", branch: "onCriticalFailure", share: 2, stages: 2 },
  { name: "failure", branch: "onFailure", share: 1, stages: 1 },
  { name: "success", branch: "onSuccess", share: 1 / 2, stages: -1 },
  { name: "critical success", branch: "onCriticalSuccess", share: 0, stages: -2 },
] as const satisfies readonly { branch: keyof SaveStep; name: string; share: number; stages: number }[];
export type Degree = (typeof degrees)[number];

export const defaultDc = 15;
const criticalMargin = 10;

export function isSuccess({ share }: Degree): boolean {
  return share < 1;
}

function degreeOf(margin: number, nudge: number): Degree {
  const byNumbers = [margin > -criticalMargin, margin >= 0, margin >= criticalMargin].filter(Boolean).length;
  return degrees[Math.max(0, byNumbers + nudge)] ?? degrees[3];
}

/** House ruling, after Pathfinder 2e. The passage's subject makes the save. */
export function rollSave(passage: Passage, save: string, dc: number, occasion: Occasion): Degree {
  const { play, subject } = passage;
  const { saves } = play.ruleset;
  return rollWith(passage, "save", tallyOf(play, subject, ["save", save], occasion), (terms) => {
    const die = passage.die("save", saves?.sides ?? 6);
    const modifiers = [{ label: "bonus", amount: saves?.bonusOf(subject.sheet, save) ?? 0 }, ...terms];
    const margin = die.face + totalOf(modifiers) - dc;
    const hasDegrees = saves?.hasDegrees(play.settings) ?? false;
    const nudge = hasDegrees ? Number(die.face === die.sides) - Number(die.face === 1) : 0;
    const degree = hasDegrees ? degreeOf(margin, nudge) : degrees[margin >= 0 ? 2 : 1];
    passage.test({
      label: `${capitalised(save)} save`,
      dice: [die],
      modifiers,
      needs: dc,
      numbersOf: null,
      outcome: nudge === 0 ? degree.name : `${degree.name} (natural ${die.face})`,
      mark: isSuccess(degree) ? "saved" : undefined,
      house: true,
    });
    play.report.saves.push({ id: subject.id, degree: degree.name });
    return degree;
  });
}
