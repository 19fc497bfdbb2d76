import { distanceToSegment, type Point } from "@affray/shared/board/walls";
import type { DrawingView } from "@affray/shared/protocol/table-talk";
import type { Table } from "../table.ts";

export type Found = DrawingView & { id: string };

/** Half the width of a label's letter, in squares. */
const halfLetter = 0.11;

export function drawingsHere({ view, scene }: Table): Found[] {
  return Object.entries(view.value.drawings)
    .filter(([, drawing]) => drawing.scene === scene.value)
    .map(([id, drawing]) => ({ ...drawing, id }));
}

function distanceTo({ kind, parts, text = "" }: DrawingView, point: Point): number {
  const half = kind === "label" ? halfLetter * text.length : 0;
  const segments = parts.flatMap((part) =>
    part.map(([x, y], index) => ({
      from: part[index - 1] ?? ([x - half, y] satisfies Point),
      to: [x + half, y] satisfies Point,
    })),
  );
  return Math.min(...segments.map((segment) => distanceToSegment(segment, point)));
}

/** The nearest first. */
export function drawingsNear(table: Table, point: Point, reach: number): Found[] {
  return drawingsHere(table)
    .map((drawing) => ({ drawing, away: distanceTo(drawing, point) }))
    .filter(({ away }) => away <= reach)
    .sort((a, b) => a.away - b.away)
    .map(({ drawing }) => drawing);
}

export function noteAt(table: Table, point: Point): Found | undefined {
  return drawingsNear(table, point, 0.35).find(({ kind }) => kind === "note");
}
