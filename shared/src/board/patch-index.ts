import type { WorkBudget } from "../work-budget.ts";
import type { BoardSize } from "./square.ts";
import { boxAround, type Segment, SegmentIndex, type Segments } from "./walls.ts";

const side = 4;

/** Indexes a board's segments one patch at a time, when a search first comes there. For those that often change. */
export class PatchIndex<T extends Segment> implements Segments<T> {
  readonly isEmpty = false;
  readonly #board: BoardSize;
  readonly #segmentsIn: (box: Segment) => readonly T[];
  readonly #patches = new Map<number, SegmentIndex<T>>();

  /** `segmentsIn` gives at least those whose own box meets a box, and the same object for a segment each time. */
  constructor(board: BoardSize, segmentsIn: (box: Segment) => readonly T[]) {
    this.#board = board;
    this.#segmentsIn = segmentsIn;
  }

  near(segment: Segment, margin: number, workBudget?: WorkBudget): T[] {
    const [left, top, right, bottom] = boxAround(segment, margin);
    const patchAt = (value: number, most: number): number => Math.floor(Math.max(0, Math.min(most, value)) / side);
    const { width, height } = this.#board;
    let found: T[] = [];
    for (let row = patchAt(top, height); row <= patchAt(bottom, height); row++) {
      for (let column = patchAt(left, width); column <= patchAt(right, width); column++) {
        const more = this.#patch(column, row).near(segment, margin, workBudget);
        found = found.length > 0 && more.length > 0 ? [...new Set([...found, ...more])] : found.concat(more);
      }
    }
    return found;
  }

  #patch(column: number, row: number): SegmentIndex<T> {
    const key = row * (this.#board.width + 1) + column;
    const box: Segment = { from: [column * side, row * side], to: [(column + 1) * side, (row + 1) * side] };
    const patch = this.#patches.get(key) ?? new SegmentIndex(this.#segmentsIn(box));
    this.#patches.set(key, patch);
    return patch;
  }
}
