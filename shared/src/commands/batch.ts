import { rule } from "../engine/command-rule.ts";
import { carryOut, readCommand } from "../engine/dispatch.ts";
import type { Play } from "../engine/play.ts";
import { commandSchemas } from "../protocol/commands.ts";
import { isSameJson } from "../protocol/plain-json.ts";
import { concerning, isRefusal, refuse } from "../refusal.ts";
import { liveSceneOf, type State } from "../state/state.ts";
import { gmOnly, whoSees } from "../visibility/audience.ts";
import { sightOf } from "../visibility/covered-squares.ts";

/** These come by the hundred, and tell of nothing by what is in sight, so it is worked out only after the last. */
const drawings = ["wall", "editWall", "removeWalls", "light", "removeLight"];

/** Several commands as one entry and one step of undo: all of them happen, or none. */
export const batchRule = rule(commandSchemas.batch, {
  who: "gm",
  run(play, { commands, label, scene, force }) {
    const { sender } = play.intent;
    const lead = { type: "batch", forced: force === true, whoKnowsSender: gmOnly };
    if (label) play.report.clauses.push({ words: label, visibility: gmOnly, lead, verbatim: true });
    const glimpsed = new Set<string>();
    for (const [index, input] of commands.entries()) {
      const parsed = readCommand(play.setup.registry, { scene, force, ...input });
      if (isRefusal(parsed)) return concerning(`Command ${index + 1}`, parsed);
      const { type, key, rolls } = parsed.command;
      if (parsed.rule.outOfGame || type === "batch") return refuse("invalid", `"${type}" cannot be part of a batch.`);
      if (key || rolls) return refuse("invalid", '"key" and "rolls" go on the batch itself.');
      // Most commands look through the combatants, and a turn's end through their conditions too.
      play.workBudget.spend("squareVisited", 20 * play.state.combatants.size);
      if (!drawings.includes(type)) play.lookout.look();
      if (play.lookout.isExhausted) play.exceed("That batch changes what the party sees too often. Split it up.");
      const refusal = carryOut(play, sender, parsed) ?? play.fault;
      if (refusal && play.prompting.isResumed && !play.fault) {
        // The table has waited for a reaction, which stands even though it has spoilt the rest.
        play.mention(`The batch stops at command ${index + 1}: ${refusal.error.message.replace(/\.$/, "")}`, gmOnly);
        break;
      }
      if (refusal) return concerning(`Command ${index + 1}`, refusal);
      for (const id of play.state.combatants.keys()) if (isInPlainSight(play.state, id)) glimpsed.add(id);
    }
    play.lookout.look();
    if (
      !coversItsTracks(
        play,
        glimpsed,
        commands.some(({ type }) => type === "editScene" || drawings.includes(type)),
      )
    )
      return undefined;
    play.report.keepForGm();
    play.lookout.forgetTheWay();
  },
});

function isInPlainSight(state: State, id: string): boolean {
  const combatant = state.combatants.get(id);
  return combatant !== undefined && whoSees(state, combatant) === "everyone";
}

/** Whether one step may have shown what a later one hid. It was never on anyone's board, so no line may tell of it. */
function coversItsTracks(
  { draft: { before, state } }: Play,
  glimpsed: ReadonlySet<string>,
  hasRedrawn: boolean,
): boolean {
  const hasDrawn = state.walls !== before.walls || state.clouds !== before.clouds || state.lights !== before.lights;
  const [was, is] = [liveSceneOf(before), liveSceneOf(state)];
  if (hasDrawn && (was.id !== is.id || was.fog !== is.fog || was.sight !== is.sight)) return true;
  if (hasRedrawn && !isSameJson(sightOf(before), sightOf(state))) return true;
  return [...glimpsed].some((id) => !isInPlainSight(before, id) && !isInPlainSight(state, id));
}
