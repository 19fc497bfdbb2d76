import { footprintAt, type Square } from "../board/square.ts";
import { rule } from "../engine/command-rule.ts";
import type { Play } from "../engine/play.ts";
import { limits } from "../limits.ts";
import { checkOnBoard } from "../mechanics/occupancy.ts";
import { commandSchemas } from "../protocol/commands.ts";
import { type Refusal, refuse } from "../refusal.ts";
import { whoKnowsSquare } from "../visibility/audience.ts";
import { guarded } from "../visibility/report.ts";

export function checkLightCount(count: number): Refusal | undefined {
  if (count <= limits.lights) return undefined;
  return refuse("too-large", `A table may have at most ${limits.lights.toLocaleString("en")} lamps.`);
}

export function putLight(play: Play, id: string, { at, radius }: { at: Square; radius: number }): Refusal | undefined {
  const offBoard = checkOnBoard(play, footprintAt(at));
  if (offBoard) return offBoard;
  play.draft.put("lights", { id, scene: play.intent.scene, at, radius });
  return checkLightCount(play.state.lights.size);
}

/** With the id of a lamp that is there, it changes that lamp. */
const light = rule(commandSchemas.light, {
  who: "gm",
  run(play, { id = play.newId(), scene, ...lamp }) {
    const before = play.state.lights.get(id);
    if (before && scene !== undefined && scene !== before.scene) return refuse("conflict", `The id "${id}" is taken.`);
    if (before) play.intent.scene = before.scene;
    const refusal = putLight(play, id, lamp);
    if (refusal) return refusal;
    const whoKnows = (at: Square) => whoKnowsSquare(play.state, play.intent.scene, at);
    // One that is brought from an unknown square is new to the party.
    const words = before ? guarded(whoKnows(before.at), "The GM changes a lamp", "A lamp is lit") : "A lamp is lit";
    play.announce(words, whoKnows(lamp.at));
  },
});

const remove = rule(commandSchemas.removeLight, {
  who: "gm",
  run(play, command) {
    const lamp = play.state.lights.get(command.light);
    if (!lamp) return refuse("not-found", "There is no such lamp.");
    play.intent.scene = lamp.scene;
    play.announce("A lamp goes out", whoKnowsSquare(play.state, lamp.scene, lamp.at));
    play.draft.drop("lights", lamp.id);
  },
});

export const lightRules = [light, remove];
