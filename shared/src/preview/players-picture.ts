import type { View, WallView } from "../protocol/view.ts";
import { recordOf } from "../protocol/view.ts";
import { liveSceneOf, type State } from "../state/state.ts";
import { spectator, viewerOf } from "../visibility/audience.ts";
import { viewOf, wallsOf } from "../visibility/views.ts";
import { type Knowledge, predictState } from "./predicted-table.ts";

/** The board as spectators have it, drawn from the GM's knowledge by the rules that draw theirs. */
export function playersPicture(knowledge: Knowledge): { view: View; walls: ReadonlyMap<string, WallView> } {
  const { ruleset, view } = knowledge;
  const predicted = predictState(knowledge);
  const { id } = liveSceneOf(predicted);
  const { sight = "all", inSight = [], explored = [], smokeInSight = [] } = recordOf(view.scenes, id) ?? {};
  const known = Object.entries(view.areas).flatMap(([area, { secret }]) => (secret ? [] : [area]));
  const state: State = {
    ...predicted,
    scenes: new Map([[id, { ...liveSceneOf(predicted), sight }]]),
    clouds: new Map([...predicted.clouds].filter(([cloud]) => known.includes(cloud))),
    lights: new Map(Object.entries(view.lights).map(([lamp, light]) => [lamp, { id: lamp, ...light }])),
    sight: new Map([[id, { id, scene: id, squares: inSight, smoke: smokeInSight }]]),
    remembered: new Map([[id, { id, scene: id, squares: explored }]]),
  };
  const viewContext = { ruleset, state, sees: viewerOf(spectator) };
  const walls = new Map(wallsOf(viewContext).map(({ id: wall, ...seen }) => [wall, seen]));
  return { view: viewOf(viewContext, view.seq), walls };
}
