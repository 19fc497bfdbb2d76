import { commandSchemas } from "../../protocol/commands.ts";
import { concerning, isRefusal, refuse } from "../../refusal.ts";
import { gmOnly } from "../audience.ts";
import { rule } from "../command-rule.ts";
import { carryOut, readCommand } from "../dispatch.ts";

/** Several commands as one entry and one step of undo: all of them happen, or none. */
export const batchRule = rule(commandSchemas.batch, {
  who: "gm",
  run(play, { commands, label, scene, force }) {
    const { sender } = play.intent;
    const lead = { type: "batch", forced: force === true, whoKnowsSender: gmOnly };
    if (label) play.report.clauses.push({ words: label, circle: gmOnly, lead, verbatim: true });
    for (const [index, input] of commands.entries()) {
      const order = readCommand(play.setup.book, { scene, force, ...input });
      if (isRefusal(order)) return concerning(`Command ${index + 1}`, order);
      const { type, key, rolls } = order.command;
      if (order.rule.aside || type === "batch") return refuse("invalid", `"${type}" cannot be part of a batch.`);
      if (key || rolls) return refuse("invalid", '"key" and "rolls" go on the batch itself.');
      // Most commands look through the combatants, and a turn's end through their conditions too.
      play.effort.spend("squareVisited", 20 * play.state.combatants.size);
      const refusal = carryOut(play, sender, order) ?? play.fault;
      if (refusal) return concerning(`Command ${index + 1}`, refusal);
    }
  },
});
