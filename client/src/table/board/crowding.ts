import type { Point } from "@affray/shared/board/walls";
import type { CombatantView } from "@affray/shared/protocol/view";

type Figure = Pick<CombatantView, "at" | "size" | "aboard"> & { id: string };

/** Where a rider's token is drawn, in squares. */
export interface Berth {
  at: Point;
  side: number;
}

/** The rest of a rider's cell shows its vehicle. */
const riderScale = 0.7;

/** Riders all have their vehicle's position, so they are dealt out over it, in the same order on every screen. */
export function berthsOf(cast: readonly Figure[]): Map<string, Berth> {
  const riders = cast.filter(({ aboard }) => aboard !== undefined).sort((a, b) => (a.id < b.id ? -1 : 1));
  const berths = new Map<string, Berth>();
  for (const { id: vehicle, at, size } of cast) {
    const crew = riders.filter(({ aboard }) => aboard === vehicle);
    const perRow = Math.max(size, Math.ceil(Math.sqrt(crew.length)));
    const cell = size / perRow;
    for (const [place, { id }] of crew.entries()) {
      const [column, row] = [place % perRow, Math.floor(place / perRow)];
      berths.set(id, { at: [at[0] + column * cell, at[1] + row * cell], side: riderScale * cell });
    }
  }
  return berths;
}

export function isInBerth({ at: [left, top], side }: Berth, [x, y]: Point): boolean {
  return x >= left && x < left + side && y >= top && y < top + side;
}

const widestPlate = 2;
const lettersToASquare = 9;

/** How many squares wide a name may be before it meets the next one along. */
export function plateWidth({ id, at: [x, y], size }: Figure, cast: readonly Figure[]): number {
  let width = widestPlate;
  for (const other of cast) {
    if (other.at[1] + other.size !== y + size || other.id === id || other.aboard !== undefined) continue;
    width = Math.min(width, Math.abs(other.at[0] + other.size / 2 - x - size / 2));
  }
  return Math.max(1, width);
}

/** A name that is cut short keeps its number, which is what tells it from its fellows. */
export function fittedName(name: string, width: number): string {
  const room = Math.floor(width * lettersToASquare);
  const letters = [...name];
  if (letters.length <= room) return name;
  const number = / \d{1,3}$/.exec(name)?.[0] ?? "";
  const start = letters.slice(0, room - number.length - 1).join("");
  return `${start.trimEnd()}…${number}`;
}
