import { type Region, regionWhere } from "./region.ts";
import { hasLineOfEffect } from "./sight.ts";
import { distance, type Square, squaresCrossed } from "./square.ts";
import type { Terrain } from "./terrain.ts";

export interface Shape {
  kind: "burst" | "cone" | "line";
  radius: number;
  /** How wide a cone is; a right angle if not given. */
  degrees?: number;
  throughWalls?: boolean;
}

/** In degrees: a cone reaches only forwards. */
export const widestCone = 179;

/** A shape laid on the board. A burst spreads from `at`; a cone or a line starts there and points `towards`. */
export interface Area extends Shape {
  at: Square;
  towards?: Square;
}

/** A burst is centred on the aim; a cone or a line starts at the attacker. */
export function layShape(shape: Shape, from: Square, aim: Square): Area {
  return shape.kind === "burst" ? { ...shape, at: aim } : { ...shape, at: from, towards: aim };
}

/** A test for whether the area reaches a square. */
export function reachOf(terrain: Terrain, area: Area): (square: Square) => boolean {
  const isInOutline = outlineOf(area);
  return (square) =>
    distance(area.at, square, terrain.diagonals) <= area.radius &&
    isInOutline(square) &&
    (area.throughWalls === true || hasLineOfEffect(terrain, area.at, square));
}

export function regionOf(terrain: Terrain, area: Area): Region {
  const { at, radius } = area;
  const bounds = {
    left: Math.max(0, at[0] - radius),
    top: Math.max(0, at[1] - radius),
    right: Math.min(terrain.width - 1, at[0] + radius),
    bottom: Math.min(terrain.height - 1, at[1] + radius),
  };
  terrain.workBudget?.spend("squareVisited", (bounds.right - bounds.left + 1) * (bounds.bottom - bounds.top + 1));
  return terrain.workBudget?.isExhausted ? [] : regionWhere(bounds, reachOf(terrain, area));
}

function outlineOf({ kind, radius, degrees = 90, at: [x, y], towards = [x, y] }: Area): (square: Square) => boolean {
  const [dx, dy] = [towards[0] - x, towards[1] - y];
  switch (kind) {
    case "burst":
      return () => true;
    case "cone": {
      // The nudge keeps a square that lies exactly on the edge inside, whichever way the tangent is rounded.
      const spread = Math.tan((degrees * Math.PI) / 360) + 1e-12;
      return (square) => {
        const along = (square[0] - x) * dx + (square[1] - y) * dy;
        return along > 0 && along * spread >= Math.abs((square[0] - x) * dy - (square[1] - y) * dx);
      };
    }
    case "line": {
      const repeats = Math.ceil(radius / Math.max(1, Math.abs(dx), Math.abs(dy)));
      const crossed = squaresCrossed([x, y], [x + dx * repeats, y + dy * repeats]);
      const keys = new Set(crossed.slice(1).map(String));
      return (square) => keys.has(String(square));
    }
  }
}
