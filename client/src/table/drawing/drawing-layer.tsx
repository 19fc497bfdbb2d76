import "./drawings.css";
import { type Point, pointAlong } from "@affray/shared/board/walls";
import type { DrawingView } from "@affray/shared/protocol/table-talk";
import { getStroke } from "perfect-freehand";
import type { JSX } from "preact";
import { memo } from "../../design/memo.ts";
import { Caption } from "../board/caption.tsx";

/** The pen works in units of about a pixel, so strokes are drawn in hundredths of a square. */
function outlineOf(points: readonly Point[]): string {
  // It also expects a point every few pixels, and pinches the line at a corner between far ones.
  const close = points.flatMap((to, index) => {
    const from = points[index - 1] ?? to;
    const steps = Math.ceil(5 * Math.hypot(to[0] - from[0], to[1] - from[1])) || 1;
    return Array.from({ length: steps }, (_, step) => pointAlong({ from, to }, (step + 1) / steps));
  });
  const scaled = close.map(([x, y]) => [100 * x, 100 * y]);
  const outline = getStroke(scaled, { size: 13, thinning: 0.2, streamline: 0.3, last: true });
  return `M${outline.map((point) => point.map((value) => value.toFixed(1))).join("L")}Z`;
}

export const Drawn = memo(({ drawing }: { drawing: Omit<DrawingView, "scene"> }) => {
  const { kind, colour, parts, text, secret } = drawing;
  const at = parts[0]?.[0] ?? [0, 0];
  return (
    <g class={secret ? "drawing secret" : "drawing"} data-kind={kind} data-colour={colour}>
      {kind === "stroke" && <path transform="scale(0.01)" d={parts.map(outlineOf).join("")} />}
      {kind === "label" && <Caption at={at}>{text}</Caption>}
      {kind === "note" && (
        <g transform={`translate(${at}) scale(0.01)`}>
          <title>{text}</title>
          <path class="pin" d="M-26-28h52v38L8 28h-34zM26 10H8v18M-15-14h30M-15-2h30M-15 10h14" />
        </g>
      )}
    </g>
  );
});

export function DrawingLayer({ drawings }: { drawings: [id: string, DrawingView][] }): JSX.Element {
  return (
    <g>
      {drawings.map(([id, drawing]) => (
        <Drawn key={id} drawing={drawing} />
      ))}
    </g>
  );
}
