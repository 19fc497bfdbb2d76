import { without } from "../board/region.ts";
import type { LightView, PromptView, RequestView, SceneView, TableView, View, WallView } from "../protocol/view.ts";
import type { Light, Scene, Wall } from "../state/records.ts";
import {
  clockOf,
  liveSceneOf,
  oldestFirst,
  promptOf,
  required,
  type State,
  tableOf,
  whoseTurn,
} from "../state/state.ts";
import type { Prompt, Request } from "../state/waiting.ts";
import { areaView } from "./area-view.ts";
import { both, gmOnly, type Sees, whoControls, whoKnowsSquare, whoSees, whoSeesScene } from "./audience.ts";
import { combatantView } from "./combatant-view.ts";
import { exploredOf, sightOf, unknownSquares } from "./covered-squares.ts";
import { freeUnderFog } from "./free-characters.ts";
import { knownWall } from "./known-walls.ts";
import { drawingView, handoutView } from "./table-talk.ts";
import type { ViewRules } from "./view-rules.ts";

// Each view is built up from the fields that its audience may know, never by deleting from a record.

/** A state as one viewer faces it. */
export interface ViewContext {
  ruleset: ViewRules;
  state: State;
  sees: Sees;
}

export function viewOf(viewContext: ViewContext, seq: number): View {
  const { state } = viewContext;
  const byId = <T extends { id: string }>(records: Iterable<T>) => [...records].sort((a, b) => (a.id < b.id ? -1 : 1));
  const listed = <T extends { id: string }, V>(
    records: T[],
    project: (viewContext: ViewContext, record: T) => V | null,
  ) =>
    Object.fromEntries(
      records.flatMap((record) => {
        const view = project(viewContext, record);
        return view === null ? [] : [[record.id, view] as const];
      }),
    );
  return {
    ruleset: viewContext.ruleset.id,
    seq,
    ...tableView(viewContext),
    combatants: listed(oldestFirst(state.combatants.values()), combatantView),
    areas: listed(oldestFirst(state.clouds.values()), areaView),
    scenes: listed(byId(state.scenes.values()), sceneView),
    drawings: listed(byId(state.drawings.values()), drawingView),
    handouts: listed(oldestFirst(state.handouts.values()), handoutView),
    requests: listed(byId(state.requests.values()), requestView),
    prompts: listed([...state.prompts.values()], promptView),
    lights: listed(byId(state.lights.values()), lightView),
  };
}

export function wallsOf(viewContext: ViewContext): (WallView & { id: string })[] {
  return [...viewContext.state.walls.values()]
    .flatMap((wall) => {
      const view = wallView(viewContext, wall);
      return view ? [{ id: wall.id, ...view }] : [];
    })
    .sort((a, b) => (a.id < b.id ? -1 : 1));
}

export function tableView({ state, sees }: ViewContext): TableView {
  const clock = clockOf(state);
  const { id, width, height } = liveSceneOf(state);
  const isSeen = (combatant: string | null): combatant is string =>
    combatant !== null && sees(whoSees(state, required(state.combatants, combatant)));
  const turn = whoseTurn(clock);
  const asked = promptOf(state)?.actor ?? null;
  return {
    name: tableOf(state).name,
    scene: id,
    board: { width, height },
    paused: state.pause.size > 0,
    round: clock.round,
    turn: isSeen(turn) ? turn : null,
    order: clock.slots.map(({ combatant }) => combatant).filter(isSeen),
    freeUnderFog: freeUnderFog(state),
    ...(isSeen(asked) && { waitingFor: asked }),
  };
}

export function sceneView({ state, sees }: ViewContext, scene: Scene): SceneView | null {
  const { id, name, width, height, fog, image, sight, dark, sightRange } = scene;
  if (!sees(whoSeesScene(state, id))) return null;
  const view = { name, width, height, fog, ...(image && { image }), sight, dark, sightRange };
  const isWhole = (fog.length === 0 && scene.difficult.length === 0) || sees(gmOnly);
  const difficult = isWhole ? scene.difficult : without(scene.difficult, unknownSquares(state));
  if (sight === "all") return { ...view, difficult };
  // Fog that is painted where the party has never been would outline what is there.
  const covered = isWhole ? [] : fog;
  const { squares, smoke } = sightOf(state, id);
  return {
    ...view,
    fog: isWhole ? fog : [],
    difficult,
    inSight: without(squares, covered),
    explored: without(exploredOf(state, id), covered),
    smokeInSight: without(smoke, covered),
  };
}

export function wallView({ state, sees }: ViewContext, wall: Wall): WallView | null {
  if (!sees(gmOnly)) return knownWall(state, wall);
  const { scene, from, to, door, window, open, low, locked, secret, lastSeenOpen } = wall;
  const isMisremembered = lastSeenOpen !== open && required(state.scenes, scene).sight === "party";
  return {
    scene,
    door,
    window,
    open,
    ...(low && { low }),
    ...(locked && { locked }),
    ...(secret && { secret }),
    ...(isMisremembered && { lastSeenOpen }),
    parts: [{ from, to }],
  };
}

export function lightView({ state, sees }: ViewContext, { scene, at, radius }: Light): LightView | null {
  return sees(whoKnowsSquare(state, scene, at)) ? { scene, at, radius } : null;
}

export function promptView({ state, sees }: ViewContext, { actor, ability, text, gmText }: Prompt): PromptView | null {
  const asked = required(state.combatants, actor);
  if (!sees(both(whoSees(state, asked), whoControls(asked)))) return null;
  return { actor, ability, text: sees(gmOnly) ? gmText : text };
}

export function requestView({ sees }: ViewContext, request: Request): RequestView | null {
  const { seat, text, command, gmReason } = request;
  if (!sees([seat])) return null;
  const reason = sees(gmOnly) ? `${request.reason} ${gmReason}`.trim() : request.reason;
  return { seat, text, reason, ...(command.type === "add" && { arrival: true }) };
}
