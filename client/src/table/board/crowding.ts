import type { Point } from "@affray/shared/board/walls";
import type { CombatantView } from "@affray/shared/protocol/view";
import { lettersOf } from "../combatants/looks.ts";

type Figure = Pick<CombatantView, "at" | "size" | "aboard"> & { id: string };

/** Where a rider's token is drawn, in squares. */
export interface RiderSpot {
  at: Point;
  side: number;
}

/** The rest of a rider's cell shows its vehicle. */
const riderScale = 0.7;

/** Riders all have their vehicle's position, so they are dealt out over it, in the same order on every screen. */
export function riderSpotsOf(combatants: readonly Figure[]): Map<string, RiderSpot> {
  const riders = combatants.filter(({ aboard }) => aboard !== undefined).sort((a, b) => (a.id < b.id ? -1 : 1));
  const riderSpots = new Map<string, RiderSpot>();
  for (const { id: vehicle, at, size } of combatants) {
    const crew = riders.filter(({ aboard }) => aboard === vehicle);
    const perRow = Math.max(size, Math.ceil(Math.sqrt(crew.length)));
    const cell = size / perRow;
    for (const [place, { id }] of crew.entries()) {
      const [column, row] = [place % perRow, Math.floor(place / perRow)];
      riderSpots.set(id, { at: [at[0] + column * cell, at[1] + row * cell], side: riderScale * cell });
    }
  }
  return riderSpots;
}

export function isInRiderSpot({ at: [left, top], side }: RiderSpot, [x, y]: Point): boolean {
  return x >= left && x < left + side && y >= top && y < top + side;
}

const widestPlate = 2;

/** How many squares wide a name may be before it meets the next one along. */
export function plateWidth({ id, at: [x, y], size }: Figure, combatants: readonly Figure[]): number {
  let width = widestPlate;
  for (const other of combatants) {
    if (other.at[1] + other.size !== y + size || other.id === id || other.aboard !== undefined) continue;
    width = Math.min(width, Math.abs(other.at[0] + other.size / 2 - x - size / 2));
  }
  return Math.max(1, width);
}

/** The most that a letter of each kind takes up, in ems. Any other, such as an ideograph or an emoji, may take 1.25. */
const letterWidths: [RegExp, number][] = [
  [/^[ijlI .,'!]/, 0.3],
  [/^[frt-]/, 0.42],
  [/^[mwMW@%…æœÆŒжмфшщыюЖМФШЩЫЮ]/, 1],
  [/^\p{Lu}/u, 0.78],
  [/^[\p{Ll}\p{ASCII}−]/u, 0.6],
];

/** How wide a caption is, in ems. It errs on the wide side. */
export function widthOf(text: string): number {
  return lettersOf(text).reduce((sum, each) => sum + (letterWidths.find(([kind]) => kind.test(each))?.[1] ?? 1.25), 0);
}

/** A name that is cut short to fit so many ems keeps its number, which is what tells it from its fellows. */
export function fittedName(name: string, ems: number): string {
  if (widthOf(name) <= ems) return name;
  const ending = `…${/ \d{1,3}$/.exec(name)?.[0] ?? ""}`;
  let room = ems - widthOf(ending);
  let start = "";
  for (const letter of lettersOf(name)) {
    room -= widthOf(letter);
    if (room < 0) break;
    start += letter;
  }
  return start.trimEnd() + ending;
}
