import { sumOf } from "../dice/dice.ts";
import { formatFormula } from "../dice/formula.ts";
import { parseRoll, statesPurpose } from "../dice/formula-parser.ts";
import { isPlainSum, rollFormula } from "../dice/formula-roll.ts";
import { rule } from "../engine/command-rule.ts";
import type { Play } from "../engine/play.ts";
import type { Step } from "../ledger/steps.ts";
import { type CommandOf, commandSchemas } from "../protocol/commands.ts";
import { isRefusal, type Refusal } from "../refusal.ts";
import type { Lead } from "../visibility/report.ts";
import { checkSeat, senderName } from "./control.ts";

/** Who hears a line of table talk. The GM always does, since the table's log is theirs to keep and export. */
function leadOf(play: Play, { type, secret, to: seat }: CommandOf<"chat" | "roll">): Lead | Refusal {
  const { sender } = play.intent;
  const own = sender.role === "player" ? [sender.seat] : [];
  if (seat === undefined) return { type, forced: false, whoKnowsSender: secret ? own : "everyone" };
  const to = { seat, name: play.setup.seats.get(seat) ?? "" };
  return checkSeat(play, seat) ?? { type, forced: false, whoKnowsSender: [...own, seat], to };
}

const chat = rule(commandSchemas.chat, {
  who: "players",
  outOfGame: true,
  run(play, command) {
    const lead = leadOf(play, command);
    if (isRefusal(lead)) return lead;
    play.report.clauses.push({ words: command.text, visibility: lead.whoKnowsSender, lead, verbatim: true });
    return undefined;
  },
});

const roll = rule(commandSchemas.roll, {
  who: "players",
  outOfGame: true,
  run(play, command) {
    const typed = parseRoll(command.dice);
    if (isRefusal(typed)) return typed;
    const lead = leadOf(play, command);
    if (isRefusal(lead)) return lead;
    const visibility = lead.whoKnowsSender;
    const result = rollFormula(typed.formula, (sides) => play.rollDie("check", sides, visibility));
    if (isRefusal(result)) return result;
    const { dice, total, working } = result;
    const step: Step = { kind: "rolled", label: formatFormula(typed.formula), dice, total };
    if (!isPlainSum(typed.formula)) step.working = working;
    else if (total !== sumOf(dice)) step.bonus = total - sumOf(dice);

    const label = [typed.label, command.label].filter(Boolean).join(", ");
    const purpose = label && (statesPurpose(label) ? ` ${label}` : ` for ${label}`);
    play.report.clauses.push({
      words: `${senderName(play)} rolls ${total} on ${step.label}${purpose}`,
      visibility,
      lead,
    });
    play.report.passages.push({
      viewFor: (sees) => (sees(visibility) ? { title: label || "Roll", steps: [step] } : undefined),
    });
  },
});

export const talkRules = [chat, roll];
