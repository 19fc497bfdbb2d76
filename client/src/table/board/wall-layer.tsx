import type { Segment } from "@affray/shared/board/walls";
import type { WallView } from "@affray/shared/protocol/view";
import type { JSX } from "preact";
import { memo } from "../../design/memo.ts";
import { floorsOf } from "./floors.ts";
import { regionPath, segmentsPath } from "./outlines.ts";

/** Hatching is slow to draw, so a larger map goes without. */
const mostHatched = 500;

interface WallProps {
  walls: ReadonlyMap<string, WallView>;
  scene: string;
  width: number;
  height: number;
  /** An image has walls of its own, which heavy ink would hide. */
  isOverImage: boolean;
}

/** All walls of a kind are one path, so that thousands cost little. */
export const WallLayer = memo(({ walls, scene, width, height, isOverImage }: WallProps) => {
  const here = [...walls].filter(([, wall]) => wall.scene === scene);
  const pathOf = (isWanted: (wall: WallView) => boolean): string =>
    segmentsPath(here.flatMap(([, wall]) => (isWanted(wall) ? wall.parts : [])));
  const isOrnate = !isOverImage && here.length <= mostHatched;
  const solid = pathOf(({ door, window }) => !door && !window);
  const windows = pathOf(({ door, window }) => window && !door);
  const floors = isOverImage
    ? ""
    : regionPath(
        floorsOf(
          here.flatMap(([, { parts }]) => parts),
          { width, height },
        ),
      );
  return (
    <g class={isOverImage ? "walls traced" : "walls"}>
      {isOrnate && <path class="wall-hatching" d={solid} stroke="url(#hatching)" />}
      <g>
        <path class="floor" d={floors} />
        <path d={floors} fill="url(#flagstones)" />
      </g>
      {isOrnate && <path class="wall-shadow" d={solid} transform="translate(0.1 0.13)" />}
      <path class="window-frame" d={windows} />
      <path class="window-glass" d={windows} />
      <path class="wall" d={solid} />
      {here.flatMap(([id, { door, open, parts }]) =>
        door ? parts.map((part) => <Door key={`${id} ${part.from}`} {...part} isOpen={open} />) : [],
      )}
    </g>
  );
});

function Door({ from, to, isOpen }: Segment & { isOpen: boolean }): JSX.Element {
  const [dx, dy] = [to[0] - from[0], to[1] - from[1]];
  const length = Math.hypot(dx, dy);
  return (
    <g transform={`translate(${from}) rotate(${(Math.atan2(dy, dx) * 180) / Math.PI})`}>
      {isOpen && (
        <path class="door-swing" d={`M${length} 0A${length} ${length} 0 0 1 ${length * 0.26} ${length * 0.97}`} />
      )}
      <rect class="door" y={-0.11} width={length} height={0.22} transform={isOpen ? "rotate(75)" : undefined} />
    </g>
  );
}
