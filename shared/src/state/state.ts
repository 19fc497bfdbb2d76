import { z } from "zod";
import { union } from "../board/region.ts";
import { barriersOf, type Terrain, type WallBarriers } from "../board/terrain.ts";
import type { WorkBudget } from "../work-budget.ts";
import {
  blankScene,
  type Clock,
  type Cloud,
  type Collection,
  type Game,
  noClock,
  type Records,
  recordSchemas,
  type Scene,
  type Table,
  type Wall,
} from "./records.ts";
import type { Prompt } from "./waiting.ts";

/** A room's game at one moment. Neither it nor its records are ever changed in place. */
export type State<G extends Game = Game> = { readonly [C in Collection]: ReadonlyMap<string, Records<G>[C]> };

/** A state as plain JSON. */
export type Snapshot = { [C in Collection]: Records[C][] };

export const snapshotSchema: z.ZodType<Snapshot> = z.object({
  table: z.array(recordSchemas.table),
  clock: z.array(recordSchemas.clock),
  pause: z.array(recordSchemas.pause),
  scenes: z.array(recordSchemas.scenes),
  combatants: z.array(recordSchemas.combatants),
  clouds: z.array(recordSchemas.clouds),
  walls: z.array(recordSchemas.walls),
  drawings: z.array(recordSchemas.drawings),
  handouts: z.array(recordSchemas.handouts),
  requests: z.array(recordSchemas.requests),
  prompts: z.array(recordSchemas.prompts),
  lights: z.array(recordSchemas.lights),
  sight: z.array(recordSchemas.sight),
  remembered: z.array(recordSchemas.remembered),
});

export function firstSnapshot(name: string, settings: Game["settings"]): Snapshot {
  const scene = { id: "main", name: "First scene", ...blankScene };
  return {
    table: [{ id: "table", name, liveScene: scene.id, settings }],
    clock: [noClock],
    pause: [],
    scenes: [scene],
    combatants: [],
    clouds: [],
    walls: [],
    drawings: [],
    handouts: [],
    requests: [],
    prompts: [],
    lights: [],
    sight: [],
    remembered: [],
  };
}

export function stateOf(snapshot: Snapshot): State {
  const byId = <T extends { id: string }>(records: T[]) => new Map(records.map((record) => [record.id, record]));
  return {
    table: byId(snapshot.table),
    clock: byId(snapshot.clock),
    pause: byId(snapshot.pause),
    scenes: byId(snapshot.scenes),
    combatants: byId(snapshot.combatants),
    clouds: byId(snapshot.clouds),
    walls: byId(snapshot.walls),
    drawings: byId(snapshot.drawings),
    handouts: byId(snapshot.handouts),
    requests: byId(snapshot.requests),
    prompts: byId(snapshot.prompts),
    lights: byId(snapshot.lights),
    sight: byId(snapshot.sight),
    remembered: byId(snapshot.remembered),
  };
}

export function snapshotOf(state: State): Snapshot {
  return {
    table: [...state.table.values()],
    clock: [...state.clock.values()],
    pause: [...state.pause.values()],
    scenes: [...state.scenes.values()],
    combatants: [...state.combatants.values()],
    clouds: [...state.clouds.values()],
    walls: [...state.walls.values()],
    drawings: [...state.drawings.values()],
    handouts: [...state.handouts.values()],
    requests: [...state.requests.values()],
    prompts: [...state.prompts.values()],
    lights: [...state.lights.values()],
    sight: [...state.sight.values()],
    remembered: [...state.remembered.values()],
  };
}

/** For a record that the rules themselves refer to: its absence is a bug, not a refusal. */
export function required<T>(records: ReadonlyMap<string, T>, id: string): T {
  const record = records.get(id);
  if (record === undefined) throw new Error(`The state has no record "${id}".`);
  return record;
}

export function tableOf<G extends Game>(state: State<G>): Table<G> {
  return required(state.table, "table");
}

export function clockOf(state: State): Clock {
  return required(state.clock, "clock");
}

/** Several are asked one at a time, so there is at most one. */
export function promptOf(state: State): Prompt | undefined {
  return state.prompts.values().next().value;
}

export function whoseTurn({ slots, current }: Clock): string | null {
  return slots.find(({ id }) => id === current)?.combatant ?? null;
}

export function liveSceneOf(state: State): Scene {
  return required(state.scenes, tableOf(state).liveScene);
}

export function oldestFirst<T extends { ordinal: number }>(records: Iterable<T>): T[] {
  return [...records].sort((a, b) => a.ordinal - b.ordinal);
}

export function nextOrdinal(records: ReadonlyMap<string, { ordinal: number }>): number {
  return Math.max(0, ...Array.from(records.values(), ({ ordinal }) => ordinal)) + 1;
}

const indexedWalls = new WeakMap<ReadonlyMap<string, Wall>, Map<string, WallBarriers>>();

/** A secret one slows nobody, since the cost of a move would give it away. */
export function difficultClouds(state: State, scene: string): Cloud[] {
  return [...state.clouds.values()].filter((cloud) => cloud.difficult && cloud.scene === scene && !cloud.secret);
}

export function terrainOf(state: State, scene: string, workBudget?: WorkBudget): Terrain {
  const byScene = indexedWalls.get(state.walls) ?? new Map<string, WallBarriers>();
  let barriers = byScene.get(scene);
  if (!barriers) {
    workBudget?.spend("wallIndexed", state.walls.size);
    const walls = [...state.walls.values()].filter((wall) => wall.scene === scene);
    // A shut secret door must block just as the wall that it seems to be.
    barriers = barriersOf(walls.map((wall) => (wall.secret && !wall.open ? { ...wall, door: false } : wall)));
    indexedWalls.set(state.walls, byScene.set(scene, barriers));
  }
  const { width, height, difficult: ground } = required(state.scenes, scene);
  const clouds = difficultClouds(state, scene);
  const difficult = clouds.length > 0 ? union([ground, ...clouds.map(({ squares }) => squares)]) : ground;
  const { diagonals } = tableOf(state).settings;
  const { toEffect, toMovement, lowWalls } = barriers;
  return { width, height, diagonals, difficult, toEffect, toMovement, lowWalls, workBudget };
}
