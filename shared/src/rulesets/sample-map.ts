import type { Point } from "../board/walls.ts";
import type { Command } from "../protocol/commands.ts";

/** Walls from each point to the next. */
export function walls(...points: Point[]): Command[] {
  return points.slice(1).map((to, index) => ({ type: "wall", from: points[index] ?? to, to }));
}

export function door(from: Point, to: Point): Command {
  return { type: "wall", from, to, door: true };
}

export function window(from: Point, to: Point): Command {
  return { type: "wall", from, to, window: true };
}
