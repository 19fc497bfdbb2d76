import { contains } from "../board/region.ts";
import { barriersOf } from "../board/terrain.ts";

/** A 20 x 20 board. Each wall is `[x1, y1, x2, y2]`, and then any other fields. */
export function terrainWith(walls = [], more = {}) {
  const segments = walls.map(([x1, y1, x2, y2, fields]) => ({ from: [x1, y1], to: [x2, y2], ...fields }));
  return { width: 20, height: 20, diagonals: "alternating", difficult: [], ...barriersOf(segments), ...more };
}

/** The top left of a region, as rows of "#" and ".". */
export function sketch(region, width, height) {
  return Array.from({ length: height }, (_, y) =>
    Array.from({ length: width }, (_, x) => (contains(region, [x, y]) ? "#" : ".")).join(""),
  );
}
