import { type BoardSize, directions, footprintAt, isOnBoard, type Square } from "@affray/shared/board/square";
import { centreOf, lengthOf, type Point, type Segment, SegmentIndex, segmentsMeet } from "@affray/shared/board/walls";
import { limits } from "@affray/shared/limits";
import { WorkBudget } from "@affray/shared/work-budget";

export interface MapLamp {
  at: Square;
  radius: number;
}

/**
 * Puts each light of a map on the nearest square that is on its own side of the walls, since a torch on a wall often
 * lies in a square whose centre is in the next room. One that is off the board, or lights nothing, is left out.
 */
export function lampsOf(lights: readonly { at: Point; range: number }[], walls: readonly Segment[], board: BoardSize) {
  const [index, workBudget] = [new SegmentIndex(walls), new WorkBudget()];
  const isOpen = (way: Segment): boolean =>
    workBudget.isExhausted || !index.near(way, 0, workBudget).some((wall) => segmentsMeet(wall, way));
  return lights.flatMap(({ at: from, range }): MapLamp[] => {
    const [x, y] = [Math.floor(from[0]), Math.floor(from[1])];
    const ways = [[0, 0] satisfies Square, ...directions]
      .map(([dx, dy]): Square => [x + dx, y + dy])
      .filter((square) => isOnBoard(footprintAt(square), board))
      .map((square) => ({ square, from, to: centreOf(square) }))
      .sort((a, b) => lengthOf(a) - lengthOf(b));
    const at = (ways.find(isOpen) ?? ways[0])?.square;
    return at && range > 0 ? [{ at, radius: Math.min(limits.boardSide, Math.max(1, Math.round(range))) }] : [];
  });
}
