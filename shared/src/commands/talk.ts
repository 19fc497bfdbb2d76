import { sumOf } from "../dice/dice.ts";
import { formatFormula } from "../dice/formula.ts";
import { parseRoll, statesPurpose } from "../dice/formula-parser.ts";
import { isPlainSum, rollFormula } from "../dice/formula-roll.ts";
import { rule } from "../engine/command-rule.ts";
import type { Play } from "../engine/play.ts";
import type { Step } from "../ledger/steps.ts";
import { commandSchemas } from "../protocol/commands.ts";
import { isRefusal } from "../refusal.ts";
import { gmOnly, type Visibility } from "../visibility/audience.ts";

function whoHears({ intent: { sender } }: Play, secret: boolean | undefined): Visibility {
  if (!secret) return "everyone";
  return sender.role === "player" ? [sender.seat] : gmOnly;
}

const chat = rule(commandSchemas.chat, {
  who: "players",
  outOfGame: true,
  run(play, { text, secret }) {
    const visibility = whoHears(play, secret);
    const lead = { type: "chat", forced: false, whoKnowsSender: visibility };
    play.report.clauses.push({ words: text, visibility, lead, verbatim: true });
    return undefined;
  },
});

const roll = rule(commandSchemas.roll, {
  who: "players",
  outOfGame: true,
  run(play, command) {
    const typed = parseRoll(command.dice);
    if (isRefusal(typed)) return typed;
    const visibility = whoHears(play, command.secret);
    const result = rollFormula(typed.formula, (sides) => play.rollDie("check", sides, visibility));
    if (isRefusal(result)) return result;
    const { dice, total, working } = result;
    const step: Step = { kind: "rolled", label: formatFormula(typed.formula), dice, total };
    if (!isPlainSum(typed.formula)) step.working = working;
    else if (total !== sumOf(dice)) step.bonus = total - sumOf(dice);

    const { sender } = play.intent;
    const who = sender.role === "player" ? sender.name : "The GM";
    const label = [typed.label, command.label].filter(Boolean).join(", ");
    const purpose = label && (statesPurpose(label) ? ` ${label}` : ` for ${label}`);
    play.announce(`${who} rolls ${total} on ${step.label}${purpose}`, visibility);
    play.report.passages.push({
      viewFor: (sees) => (sees(visibility) ? { title: label || "Roll", steps: [step] } : undefined),
    });
  },
});

export const talkRules = [chat, roll];
