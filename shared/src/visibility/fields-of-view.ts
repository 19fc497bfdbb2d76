import { fieldOfView } from "../board/field-of-view.ts";
import { type Region, union } from "../board/region.ts";
import { type ThroughSmoke, throughSmoke } from "../board/smoke.ts";
import type { Square } from "../board/square.ts";
import type { Terrain } from "../board/terrain.ts";
import type { Barriers } from "../board/walls.ts";
import { limits } from "../limits.ts";
import { onceFor } from "../once-for.ts";
import { isSameJson } from "../protocol/plain-json.ts";
import type { State } from "../state/state.ts";
import { WorkBudget } from "../work-budget.ts";

interface Field extends ThroughSmoke {
  smoke: Region;
  work: number;
}

/** The runs of squares that are kept for one set of walls. */
const mostRuns = 50_000;
const keptFor = onceFor((_walls: Barriers) => ({ fields: new Map<string, Field>(), runs: 0 }));

const litByLamps = onceFor((_walls: Barriers) => onceFor((_lamps: State["lights"]) => new Map<string, Field>()));

/**
 * The fields of view that make up one look at a board. Most eyes and lamps stay where they are from one look to the
 * next, so their fields are kept. A kept one is charged as if it were new, so that every machine stops at the same place.
 */
export class FieldsOfView {
  /** What each field took, by a key that names it. */
  readonly work = new Map<string, number>();
  readonly #terrain: Terrain;
  readonly #workBudget = new WorkBudget();

  constructor(terrain: Terrain) {
    this.#terrain = terrain;
  }

  /** Past the limit on work, an eye sees its own square alone. */
  from(eye: Square, range: number, smoke: Region = []): ThroughSmoke {
    if (this.#workBudget.isExhausted) return { clear: [[eye[1], eye[0], eye[0]]], face: [] };
    const { toEffect, width, height, diagonals } = this.#terrain;
    const key = `${eye} ${range} ${width} ${height} ${diagonals} ${smoke.length > 0}`;
    const kept = keptFor(toEffect);
    let field = kept.fields.get(key);
    if (!field || !isSameJson(field.smoke, smoke)) {
      field = this.#workOut(eye, range, smoke);
      if (kept.runs > mostRuns) Object.assign(kept, { fields: new Map(), runs: 0 });
      kept.fields.set(key, field);
      kept.runs += field.clear.length + 1;
    }
    this.work.set(key, field.work);
    this.#workBudget.spend("squareVisited", field.work);
    return field;
  }

  /** All that a scene's lamps light. They have a budget of their own, so that no number of them blinds the party. */
  ofLamps(lights: State["lights"], scene: string): Region {
    const { toEffect, width, height, diagonals } = this.#terrain;
    const key = `lamps ${width} ${height} ${diagonals}`;
    const kept = litByLamps(toEffect)(lights);
    let field = kept.get(key);
    if (!field) {
      const terrain = { ...this.#terrain, workBudget: new WorkBudget() };
      const lamps = [...lights.values()].filter((lamp) => lamp.scene === scene).sort((a, b) => (a.id < b.id ? -1 : 1));
      const lit = lamps.map(({ at, radius }) =>
        terrain.workBudget.isExhausted ? [] : fieldOfView(terrain, at, radius),
      );
      // Capped, so that some of a command's budget is always left for walking.
      field = {
        clear: union(lit),
        face: [],
        smoke: [],
        work: Math.min(terrain.workBudget.spent, limits.workBudget / 2),
      };
      kept.set(key, field);
    }
    this.work.set(key, field.work);
    return field.clear;
  }

  #workOut(eye: Square, range: number, smoke: Region): Field {
    const workBudget = new WorkBudget();
    const field = fieldOfView({ ...this.#terrain, workBudget }, eye, range);
    const seen = smoke.length > 0 ? throughSmoke(field, eye, smoke, workBudget) : { clear: field, face: [] };
    return { ...seen, smoke, work: workBudget.spent };
  }
}
