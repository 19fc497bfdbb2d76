import { findPath } from "@affray/shared/board/paths";
import { footprintAt, type Square } from "@affray/shared/board/square";
import { barriersOf, type Terrain } from "@affray/shared/board/terrain";
import { type Point, pointAlong, type Segment } from "@affray/shared/board/walls";
import { seededDice } from "@affray/shared/dice/seeded-dice";
import type { Command } from "@affray/shared/protocol/commands";

/** A board to explore, and one way through all of it. */
export interface Site {
  side: number;
  /** What the GM draws on it. */
  scenery: Command[];
  route: Square[];
}

const [roomSide, roomsAcross] = [8, 12];

/** Rooms with an open door in each side. Every square's length of wall is drawn in so many pieces. */
export function dungeon(pieces: number): Site {
  const dice = seededDice(1);
  const side = roomSide * roomsAcross;
  const walls: (Segment & { door: boolean; open: boolean })[] = [];
  for (let line = roomSide; line < side; line += roomSide) {
    for (let start = 0; start < side; start += roomSide) {
      for (const turned of [(point: Point): Point => point, ([x, y]: Point): Point => [y, x]]) {
        const doorAt = start + dice.roll(roomSide - 2);
        for (let along = start; along < start + roomSide; along++) {
          const edge = { from: turned([line, along]), to: turned([line, along + 1]) };
          const door = along === doorAt;
          walls.push(...(door ? [edge] : cut(edge, pieces)).map((part) => ({ ...part, door, open: door })));
        }
      }
    }
  }
  const scenery = walls.map((wall): Command => ({ type: "wall", ...wall }));
  const barriers = barriersOf(walls.map((wall) => ({ ...wall, window: false, low: false })));
  const terrain: Terrain = { width: side, height: side, diagonals: "alternating", difficult: [], ...barriers };
  return { side, scenery, route: tour(terrain, roomSide) };
}

/** No walls, and a lamp every ten squares. */
export function lampField(): Site {
  const [side, spacing] = [300, 10];
  const terrain: Terrain = { width: side, height: side, diagonals: "alternating", difficult: [], ...barriersOf([]) };
  const scenery = middles(side, spacing).map((at): Command => ({ type: "light", at, radius: 6 }));
  return { side, scenery, route: tour(terrain, 50) };
}

function cut(edge: Segment, pieces: number): Segment[] {
  const at = (index: number): Point => pointAlong(edge, index / pieces);
  return Array.from({ length: pieces }, (_, index) => ({ from: at(index), to: at(index + 1) }));
}

/** The middle of each block of a board, to and fro, row after row. */
function middles(side: number, block: number): Square[] {
  const lines = Array.from({ length: side / block }, (_, index) => index * block + block / 2);
  return lines.flatMap((y, row) => (row % 2 ? lines.toReversed() : lines).map((x): Square => [x, y]));
}

function tour(terrain: Terrain, block: number): Square[] {
  return middles(terrain.width, block).flatMap((stop, index, stops) => {
    const from = stops[index - 1];
    return from ? (findPath(terrain, footprintAt(from), stop) ?? []) : [stop];
  });
}
