import { sumOf } from "../../dice/dice.ts";
import { formatDice, parseDice } from "../../dice/expression.ts";
import type { Step } from "../../ledger/steps.ts";
import { commandSchemas } from "../../protocol/commands.ts";
import { isRefusal } from "../../refusal.ts";
import { type Circle, gmOnly } from "../audience.ts";
import { rule } from "../command-rule.ts";
import type { Play } from "../play.ts";

function whoHears({ intent: { sender } }: Play, secret: boolean | undefined): Circle {
  if (!secret) return "everyone";
  return sender.role === "player" ? [sender.seat] : gmOnly;
}

const chat = rule(commandSchemas.chat, {
  who: "players",
  aside: true,
  run(play, { text, secret }) {
    const circle = whoHears(play, secret);
    const lead = { type: "chat", forced: false, whoKnowsSender: circle };
    play.report.clauses.push({ words: text, circle, lead, verbatim: true });
    return undefined;
  },
});

const roll = rule(commandSchemas.roll, {
  who: "players",
  aside: true,
  run(play, { dice: text, label, secret }) {
    const expression = parseDice(text);
    if (isRefusal(expression)) return expression;
    const { sender } = play.intent;
    const circle = whoHears(play, secret);
    const dice = expression.dice.flatMap(({ count, sides }) =>
      Array.from({ length: count }, () => play.rollDie("check", sides, circle)),
    );
    const { bonus } = expression;
    const total = sumOf(dice) + bonus;
    const step: Step = { kind: "rolled", label: formatDice(expression), dice, ...(bonus !== 0 && { bonus }), total };
    const who = sender.role === "player" ? sender.name : "The GM";
    play.announce(`${who} rolls ${total} on ${step.label}${label ? ` for ${label}` : ""}`, circle);
    play.report.passages.push({
      viewFor: (sees) => (sees(circle) ? { title: label ?? "Roll", steps: [step] } : undefined),
    });
  },
});

export const talkRules = [chat, roll];
