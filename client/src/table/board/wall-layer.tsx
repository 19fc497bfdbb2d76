import { outside } from "@affray/shared/board/region";
import type { Segment } from "@affray/shared/board/walls";
import type { SceneView, WallView } from "@affray/shared/protocol/view";
import type { JSX } from "preact";
import { memo } from "../../design/memo.ts";
import { floorsOf } from "./floors.ts";
import { regionPath, segmentsPath } from "./outlines.ts";
import { gapsIn } from "./wall-gaps.ts";

/** Hatching is slow to draw, so a larger map goes without. */
const mostHatched = 500;

interface WallProps {
  walls: ReadonlyMap<string, WallView>;
  scene: string;
  /** Given when only the walls of these squares are known. */
  explored: SceneView["explored"];
}

const isSolid = ({ door, window, low }: WallView): boolean => !door && !window && !low;

function partsOf({ walls, scene }: WallProps, isWanted: (wall: WallView) => boolean): Segment[] {
  return [...walls.values()].flatMap((wall) => (wall.scene === scene && isWanted(wall) ? wall.parts : []));
}

/** What makes rooms of the walls on a board with no image. */
export const FloorLayer = memo((props: WallProps & Pick<SceneView, "width" | "height">) => {
  const tall = partsOf(props, ({ low }) => !low);
  const solid = tall.length <= mostHatched ? segmentsPath(partsOf(props, isSolid)) : "";
  const floors = regionPath(floorsOf(tall, props, props.explored && outside(props.explored, props)));
  return (
    <g class="walls">
      <path class="wall-hatching" d={solid} stroke="url(#hatching)" />
      <g>
        <path class="floor" d={floors} />
        <path d={floors} fill="url(#flagstones)" />
      </g>
      <path class="wall-shadow" d={solid} transform="translate(0.1 0.13)" />
    </g>
  );
});

/**
 * All walls of a kind are one path, so that thousands cost little. They are `traced` lightly over an image, which has
 * walls of its own, and are `stone` where they stand at the edge of the dark.
 */
export const WallLayer = memo((props: WallProps & { look: "inked" | "traced" | "stone" }) => {
  const pathOf = (isWanted: (wall: WallView) => boolean): string => segmentsPath(partsOf(props, isWanted));
  const gaps = props.explored
    ? gapsIn(
        partsOf(props, ({ low }) => !low),
        props.explored,
      )
    : [];
  const solid = pathOf(isSolid) + segmentsPath(gaps);
  const windows = pathOf(({ door, window }) => window && !door);
  const low = pathOf((wall) => wall.low === true);
  return (
    <g class={`walls ${props.look}`}>
      <path class="low-wall-edge" d={low} />
      <path class="low-wall" d={low} />
      {props.look === "stone" && <path class="wall-edge" d={solid} />}
      <path class="window-frame" d={windows} />
      <path class="window-glass" d={windows} />
      <path class="wall" d={solid} />
      {[...props.walls].flatMap(([id, wall]) =>
        wall.door && wall.scene === props.scene
          ? wall.parts.map((part) => <Door key={`${id} ${part.from}`} {...part} {...wall} />)
          : [],
      )}
    </g>
  );
});

function Door({ from, to, open, locked, secret }: Segment & WallView): JSX.Element {
  const [dx, dy] = [to[0] - from[0], to[1] - from[1]];
  const length = Math.hypot(dx, dy);
  const angle = (Math.atan2(dy, dx) * 180) / Math.PI;
  return (
    <g transform={`translate(${from}) rotate(${angle})`}>
      {open && (
        <path class="door-swing" d={`M${length} 0A${length} ${length} 0 0 1 ${length * 0.26} ${length * 0.97}`} />
      )}
      <rect
        class={secret ? "door secret" : "door"}
        y={-0.11}
        width={length}
        height={0.22}
        transform={open ? "rotate(75)" : undefined}
      />
      {locked && (
        <path
          class="padlock"
          d="M-.16-.06h.32v.26h-.32zM-.1-.06v-.06a.1.1 0 0 1 .2 0v.06h-.05v-.06a.05.05 0 0 0-.1 0v.06z"
          transform={`translate(${length / 2} 0) rotate(${-angle})`}
        />
      )}
    </g>
  );
}
