import { type Region, regionWhere } from "@affray/shared/board/region";
import type { BoardSize } from "@affray/shared/board/square";
import type { Segment } from "@affray/shared/board/walls";

/** The widest doorway that still closes a room, in squares. The space beside a pillar is not a doorway. */
const widestGap = 4;

/**
 * The squares that walls enclose, which a map with no image draws as paved. It is decoration, so it counts only
 * walls that run along the grid, and it takes a room to go on into the `unknown`.
 */
export function floorsOf(segments: readonly Segment[], { width, height }: BoardSize, unknown: Region = []): Region {
  // Twice the board's size, so that squares have odd coordinates and the edges between them have a cell too.
  const stride = 2 * width + 3;
  const cellAt = (x: number, y: number): number => (y + 1) * stride + x + 1;
  const cells = new Uint8Array(stride * (2 * height + 3));
  const [open, wall, outside] = [0, 1, 2];
  const lines = new Map<string, [number, number][]>();
  for (const { from, to } of segments) {
    const along = from[0] === to[0] ? 1 : 0;
    const across = along === 0 ? 1 : 0;
    if (from[across] !== to[across] || ![...from, ...to].every(Number.isInteger)) continue;
    const key = `${along} ${from[across]}`;
    const spans = lines.get(key) ?? [];
    spans.push([Math.min(from[along], to[along]), Math.max(from[along], to[along])]);
    lines.set(key, spans);
  }
  for (const [key, spans] of lines) {
    const [along, level = 0] = key.split(" ").map(Number);
    const [length, breadth] = along === 0 ? [width, height] : [height, width];
    if (level < 0 || level > breadth) continue;
    let reached = Number.NEGATIVE_INFINITY;
    for (const [start, end] of spans.sort((a, b) => a[0] - b[0])) {
      const first = Math.max(0, start - reached <= widestGap && end - start > 1 ? reached : start);
      for (let step = 2 * first; step <= 2 * Math.min(length, end); step++) {
        cells[along === 0 ? cellAt(step, 2 * level) : cellAt(2 * level, step)] = wall;
      }
      reached = Math.max(reached, end);
    }
  }
  for (const [y, first, last] of unknown) {
    for (let row = 2 * y; row <= 2 * y + 2; row++) cells.fill(wall, cellAt(2 * first, row), cellAt(2 * last + 3, row));
  }

  const frontier = [0];
  for (let cell = frontier.pop(); cell !== undefined; cell = frontier.pop()) {
    if (cells[cell] !== open) continue;
    cells[cell] = outside;
    frontier.push(cell - 1, cell + 1, cell - stride, cell + stride);
  }
  const whole = { left: 0, top: 0, right: width - 1, bottom: height - 1 };
  return regionWhere(whole, ([x, y]) => cells[cellAt(2 * x + 1, 2 * y + 1)] === open);
}
