import type { Point } from "@affray/shared/board/walls";
import type { ComponentChildren, JSX } from "preact";

/** Words on the board, centred on a point. Browsers mangle type that is a fraction of a unit high, hence the scale. */
export function Caption(props: { at: Point; class?: string; children: ComponentChildren }): JSX.Element {
  return (
    <g transform={`translate(${props.at}) scale(0.01)`}>
      <text class={`caption ${props.class ?? ""}`}>{props.children}</text>
    </g>
  );
}
