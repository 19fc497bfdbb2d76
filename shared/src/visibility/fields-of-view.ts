import { fieldOfView } from "../board/field-of-view.ts";
import type { Region } from "../board/region.ts";
import { type ThroughSmoke, throughSmoke } from "../board/smoke.ts";
import type { Square } from "../board/square.ts";
import type { Terrain } from "../board/terrain.ts";
import type { Barriers } from "../board/walls.ts";
import { onceFor } from "../once-for.ts";
import { isSameJson } from "../protocol/plain-json.ts";
import { WorkBudget } from "../work-budget.ts";

interface Field extends ThroughSmoke {
  smoke: Region;
  work: number;
}

/** The runs of squares that are kept for one set of walls. */
const mostRuns = 50_000;
const keptFor = onceFor((_walls: Barriers) => ({ fields: new Map<string, Field>(), runs: 0 }));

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

  #workOut(eye: Square, range: number, smoke: Region): Field {
    const workBudget = new WorkBudget();
    const field = fieldOfView({ ...this.#terrain, workBudget }, eye, range);
    const seen = smoke.length > 0 ? throughSmoke(field, eye, smoke, workBudget) : { clear: field, face: [] };
    return { ...seen, smoke, work: workBudget.spent };
  }
}
