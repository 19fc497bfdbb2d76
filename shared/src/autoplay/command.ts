import { registryOf } from "../commands/registry.ts";
import { type CommandRegistry, rule } from "../engine/command-rule.ts";
import type { Ruleset } from "../engine/ruleset.ts";
import { onceFor } from "../once-for.ts";
import { commandSchemas } from "../protocol/commands.ts";
import { isRefusal, refuse } from "../refusal.ts";
import { whoseTurn } from "../state/state.ts";
import type { ReportClause } from "../visibility/report.ts";
import { perform } from "./perform.ts";
import { playTurn } from "./turn.ts";

const autoplay = rule(commandSchemas.autoplay, {
  who: "players",
  run(play, command) {
    const actor = play.findActor(command.actor);
    if (isRefusal(actor)) return actor;
    if (!play.inFight) return refuse("not-your-turn", "No fight is running, so there is no turn to play.");
    if (whoseTurn(play.clock) !== actor.id) return refuse("not-your-turn", `It is not ${actor.name}'s turn.`);
    const { intent, report } = play;
    const first = report.clauses.length;
    play.autoplayed = actor;
    playTurn(play, actor.id);
    const isStillItsTurn = whoseTurn(play.clock) === actor.id && !play.prompting.open;
    const told = report.clauses.length;
    const refusal = isStillItsTurn ? perform(play, intent.sender, { type: "endTurn" }) : undefined;
    play.autoplayed = undefined;
    // That it is done goes without saying once it has done anything, unless the saying would tell of a secret deed.
    const isSeenToAct = report.clauses
      .slice(first, told)
      .some(({ lead, visibility }) => lead && visibility === "everyone");
    if (isSeenToAct && report.clauses[told]?.lead?.type === "endTurn") report.retract(told);
    const clauses = report.clauses.slice(first);
    for (const clause of clauses) if (clause.lead || clause.actor === actor.id) clause.doer = actor.name;
    retell(clauses.filter(({ lead }) => lead));
    play.intent = intent;
    return refusal;
  },
});

/** The damage of several blows at one target is told once, after them all. A blow that fewer see changes no other. */
function retell(clauses: readonly ReportClause[]): void {
  const keyOf = ({ focus, visibility }: ReportClause): string => `${focus} ${visibility}`;
  const keys = clauses.map(keyOf);
  // An ability with an area or with strikes does not say whom it hurt.
  const open = clauses
    .filter(({ lead, focus }) => lead?.type === "use" && !focus)
    .map(({ visibility }) => `${visibility}`);
  for (const clause of clauses) {
    if (clause.lead) clause.lead.type = "autoplay";
    const isShared = open.includes("everyone") || open.includes(`${clause.visibility}`);
    if (isShared || keys.indexOf(keyOf(clause)) !== keys.lastIndexOf(keyOf(clause))) clause.focus = undefined;
  }
}

/** A game's commands with `autoplay`, which stands above them all since it sends them. */
export const fullRegistryOf = onceFor((ruleset: Ruleset): CommandRegistry => {
  const registry = registryOf(ruleset);
  const { reactionsTo, afterCommand, linger } = registry;
  return Object.assign(new Map([...registry, ["autoplay", autoplay]]), { reactionsTo, afterCommand, linger });
});
