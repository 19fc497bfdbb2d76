import { z } from "zod";
import { bonusSchema } from "../validation.ts";

export const squareSchema = z.tuple([bonusSchema, bonusSchema]);
export type Square = z.infer<typeof squareSchema>;

export const diagonalsSchema = z.enum(["alternating", "equal"]);
export type Diagonals = z.infer<typeof diagonalsSchema>;

export interface BoardSize {
  width: number;
  height: number;
}

/** The `size` x `size` squares that something covers, with `at` the top left one. */
export interface Footprint {
  at: Square;
  size: number;
}

/** The eight steps out of a square. */
export const directions: readonly Square[] = [
  [1, 0],
  [-1, 0],
  [0, 1],
  [0, -1],
  [1, 1],
  [1, -1],
  [-1, 1],
  [-1, -1],
];

export function footprintAt(at: Square): Footprint {
  return { at, size: 1 };
}

export function formatSquare([x, y]: Square): string {
  return `(${x}, ${y})`;
}

export function distance(a: Square, b: Square, diagonals: Diagonals): number {
  return lengthOf(Math.abs(a[0] - b[0]), Math.abs(a[1] - b[1]), diagonals);
}

function lengthOf(dx: number, dy: number, diagonals: Diagonals): number {
  return Math.max(dx, dy) + (diagonals === "equal" ? 0 : Math.floor(Math.min(dx, dy) / 2));
}

export function areAdjacent(a: Square, b: Square): boolean {
  return distance(a, b, "equal") === 1;
}

export function squaresOf({ at: [x, y], size }: Footprint): Square[] {
  if (size === 1) return [[x, y]];
  return Array.from({ length: size * size }, (_, index) => [x + (index % size), y + Math.floor(index / size)]);
}

export function nearestSquare({ at: [x, y], size }: Footprint, [toX, toY]: Square): Square {
  return [Math.max(x, Math.min(toX, x + size - 1)), Math.max(y, Math.min(toY, y + size - 1))];
}

/** The distance between two footprints, from nearest square to nearest square. */
export function gap(a: Footprint, b: Footprint, diagonals: Diagonals): number {
  const dx = Math.max(0, a.at[0] - b.at[0] - b.size + 1, b.at[0] - a.at[0] - a.size + 1);
  const dy = Math.max(0, a.at[1] - b.at[1] - b.size + 1, b.at[1] - a.at[1] - a.size + 1);
  return lengthOf(dx, dy, diagonals);
}

export function overlap(a: Footprint, b: Footprint): boolean {
  return gap(a, b, "equal") === 0;
}

export function isOnBoard({ at: [x, y], size }: Footprint, { width, height }: BoardSize): boolean {
  return x >= 0 && y >= 0 && x + size <= width && y + size <= height;
}

/** The squares whose interior a line from centre to centre crosses, both ends included. */
export function squaresCrossed(from: Square, to: Square): Square[] {
  const [dx, dy] = [Math.abs(to[0] - from[0]), Math.abs(to[1] - from[1])];
  const [stepX, stepY] = [Math.sign(to[0] - from[0]), Math.sign(to[1] - from[1])];
  const squares = [from];
  for (let across = 0, down = 0; across < dx || down < dy; ) {
    // Which grid line comes next; 0 is a corner, where the line enters neither neighbour.
    const next = (1 + 2 * across) * dy - (1 + 2 * down) * dx;
    if (next <= 0) across++;
    if (next >= 0) down++;
    squares.push([from[0] + across * stepX, from[1] + down * stepY]);
  }
  return squares;
}
