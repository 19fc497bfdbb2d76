import type { Die } from "../dice/dice.ts";
import { capitalised, plural, signed } from "../wording.ts";
import type { PassageView, Step } from "./steps.ts";

/** A step as a sentence, the same for every client. */
export function formatStep(step: Step): string {
  return `${capitalised(sentenceOf(step))}${step.house ? " (house ruling)" : ""}.`;
}

export function formatHeading({ subject, title }: PassageView): string {
  return subject ? `${subject.name}: ${title}` : title;
}

/** A whole ledger as indented lines of plain text. */
export function formatLedger(ledger: readonly PassageView[]): string[] {
  return ledger.flatMap((passage) => [
    `${formatHeading(passage)}${passage.secret ? " [secret]" : ""}`,
    ...passage.steps.map((step) => `  ${formatStep(step)}`),
  ]);
}

const statusWords = { up: "is up again", down: "goes down", dead: "is dead" } as const;

function sentenceOf(step: Step): string {
  switch (step.kind) {
    case "tested": {
      const modifiers = (step.modifiers ?? []).map(({ label, amount }) => ` ${signed(amount)} ${label}`).join("");
      const roll = `${formatFaces(step.dice)}${modifiers}${modifiers && ` = ${step.total}`}`;
      const needs = [step.needs !== undefined && `needs ${step.needs}`, step.why && `(${step.why})`];
      const facts = [roll, needs.filter(Boolean).join(" ")].filter(Boolean).join(", ");
      return `${step.label}: ${facts}${facts && " → "}${step.outcome}`;
    }
    case "rolled": {
      if (step.working) return `${step.label}: ${step.working} = ${step.total}`;
      if (step.dice.length === 0 && !step.divisor) return `${step.label}: ${step.total}`;
      const sum = [formatFaces(step.dice), step.bonus && (step.dice.length > 0 ? signed(step.bonus) : step.bonus)];
      return `${step.label}: ${sum.filter(Boolean).join(" ")}${step.divisor ? ` ÷ ${step.divisor}` : ""} = ${step.total}`;
    }
    case "adjusted":
      return `${step.label}: ${signed(step.amount)}`;
    case "ignored":
      return `${step.label} does not count: ${step.why}`;
    case "dealt":
      return `takes ${step.amount} ${step.apart ?? step.type ?? "damage"}`;
    case "revealed":
      return `had taken ${step.amount} damage in secret`;
    case "healed":
      return `is healed for ${step.amount}`;
    case "applied":
      return `${step.label} ${step.from} → ${step.to}${step.max ? `, max ${step.max.from} → ${step.max.to}` : ""}`;
    case "condition": {
      const rounds = step.rounds === undefined ? "" : ` for ${plural(step.rounds, "round")}`;
      return `${step.gained ? `gains ${step.label}${rounds}` : `${step.label} ends`}${step.why ? `: ${step.why}` : ""}`;
    }
    case "status":
      return statusWords[step.status];
    case "noted":
      return step.text;
  }
}

/** "2d6 [3, 4] + d8 [5 entered] + 2d20 [3 dropped, 14]" */
export function formatFaces(dice: readonly Die[]): string {
  const runs: { sides: number | "F"; faces: string[] }[] = [];
  for (const die of dice) {
    const sides = die.fudge ? "F" : die.sides;
    if (runs.at(-1)?.sides !== sides) runs.push({ sides, faces: [] });
    runs.at(-1)?.faces.push([formatFace(die), ...dieMarks.filter((mark) => die[mark])].join(" "));
  }
  return runs
    .map(({ sides, faces }) => `${faces.length > 1 ? faces.length : ""}d${sides} [${faces.join(", ")}]`)
    .join(" + ");
}

const dieMarks = ["entered", "exploded", "dropped"] as const;

export function formatFace({ face, fudge }: Die): string {
  return fudge && face !== 0 ? signed(face) : String(face);
}
