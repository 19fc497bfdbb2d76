import type { Die } from "../dice/dice.ts";
import type { Passage } from "../engine/passage.ts";
import type { Play } from "../engine/play.ts";
import type { ByDegree, CheckStep } from "../protocol/steps.ts";
import type { Combatant } from "../state/records.ts";
import { capitalised } from "../wording.ts";
import { joined, type Occasion, rollWith, tallyOf, totalOf } from "./modifiers.ts";

/** Worst first. `share` is of the damage, and `stages` is how far a venom moves. */
export const degrees = [
  { name: "critical failure", branch: "onCriticalFailure", share: 2, stages: 2 },
  { name: "failure", branch: "onFailure", share: 1, stages: 1 },
  { name: "success", branch: "onSuccess", share: 1 / 2, stages: -1 },
  { name: "critical success", branch: "onCriticalSuccess", share: 0, stages: -2 },
] as const satisfies readonly { branch: keyof ByDegree; name: string; share: number; stages: number }[];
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

function sidesOf({ ruleset }: Play): number {
  return ruleset.saves?.sides ?? 6;
}

function bonusOf({ ruleset }: Play, { sheet }: Combatant, save: string): number {
  return ruleset.saves?.bonusOf(sheet, save) ?? 0;
}

/** What a bonus is as a DC: half the die, and so 10 for a d20, plus the bonus. */
export function dcOf(play: Play, bonus: number): number {
  return Math.floor(sidesOf(play) / 2) + bonus;
}

/** How a die comes out, given by how much the rest of the roll passes its DC. */
function judge({ ruleset, settings }: Play, die: Die, lead: number): { degree: Degree; outcome: string } {
  const margin = die.face + lead;
  const hasDegrees = ruleset.saves?.hasDegrees(settings) ?? false;
  const nudge = hasDegrees ? Number(die.face === die.sides) - Number(die.face === 1) : 0;
  const degree = hasDegrees ? degreeOf(margin, nudge) : degrees[margin >= 0 ? 2 : 1];
  return { degree, outcome: nudge === 0 ? degree.name : `${degree.name} (natural ${die.face})` };
}

/** House ruling, after Pathfinder 2e. The passage's subject makes the save. */
export function rollSave(passage: Passage, save: string, dc: number, occasion: Occasion): Degree {
  const { play, subject } = passage;
  return rollWith(passage, "save", tallyOf(play, subject, ["save", save], occasion), (terms) => {
    const die = passage.die("save", sidesOf(play));
    const modifiers = [{ label: "bonus", amount: bonusOf(play, subject, save) }, ...terms];
    const { degree, outcome } = judge(play, die, totalOf(modifiers) - dc);
    passage.test({
      label: `${capitalised(save)} save`,
      dice: [die],
      modifiers,
      needs: dc,
      numbersOf: null,
      outcome,
      mark: isSuccess(degree) ? "saved" : undefined,
      house: true,
    });
    play.report.saves.push({ id: subject.id, degree: degree.name });
    return degree;
  });
}

/** House ruling. The user rolls against the subject's save, with its own modifiers to attacks. */
export function rollCheck(
  passage: Passage,
  user: Combatant,
  { check, against }: CheckStep,
  occasion: Occasion,
): Degree {
  const { play, subject } = passage;
  const own = tallyOf(play, user, ["attack"], { ...occasion, target: subject });
  const opposing = tallyOf(play, subject, ["save", against], {
    ...occasion,
    target: user,
    actor: user,
    isOpposed: true,
  });
  return rollWith(passage, "check", joined(own, opposing), (terms) => {
    const die = passage.die("check", sidesOf(play));
    const needs = dcOf(play, bonusOf(play, subject, against));
    const { degree, outcome } = judge(play, die, check + totalOf(terms) - needs);
    passage.test({
      label: `Check against ${capitalised(against)}`,
      dice: [die],
      modifiers: [{ label: "bonus", amount: check }, ...terms.filter(({ isDefence }) => !isDefence)],
      eases: terms.filter(({ isDefence }) => isDefence),
      roller: user,
      needs,
      outcome,
      mark: isSuccess(degree) ? undefined : "saved",
      house: true,
    });
    play.report.attacks.push({ id: subject.id, isHit: isSuccess(degree) });
    return degree;
  });
}
