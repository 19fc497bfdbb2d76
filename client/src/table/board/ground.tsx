import type { MapImage, SceneView } from "@affray/shared/protocol/view";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { memo } from "../../design/memo.ts";
import { useHeldImage } from "../room-image.ts";
import { Caption } from "./caption.tsx";
import { regionPath } from "./outlines.ts";

/** Pen strokes that the layers fill and stroke with. */
export function Patterns(): JSX.Element {
  return (
    <defs>
      <pattern
        id="hatching"
        width={40}
        height={40}
        patternUnits="userSpaceOnUse"
        patternTransform="rotate(28) scale(0.018)"
      >
        <path
          class="hatching"
          d="M3 2v16m7-17v18m7-17v15M22 3h16m-17 7h18m-17 7h15M2 23h16M1 30h18M2 37h15M23 22v16m7-17v18m7-17v15"
        />
      </pattern>
      <pattern id="grit" width={700} height={500} patternUnits="userSpaceOnUse" patternTransform="scale(0.01)">
        <path
          class="grit"
          d="M40 62h1m14 9h1m-6-24h1M262 131l14 11-3 15 17 9m-14-20 15-4M530 44h1m12 7h1M625 262h1m11-13h1m6 19h1M148 338h1m13 6h1M421 428l17-6 9 11 16-3M372 251h1M72 455h1m9-11h1M556 366h1M140 170l-7-13m12 12v-19m6 20 8-12M452 158l-7-12m12 11 1-17m5 18 8-11M640 452l-7-13m12 12v-19m6 20 8-12M258 380c-4-12 8-18 17-14s9 15-2 17zM284 384c0-6 9-7 10-1s-8 6-10 1"
        />
      </pattern>
      <pattern id="flagstones" width={300} height={200} patternUnits="userSpaceOnUse" patternTransform="scale(0.01)">
        <path class="joints" d="M0 0h300v200H0zM0 100h300M100 0v200M200 0v200" />
        <path
          class="grit"
          d="M8 30V10h22M168 92h22V72M108 130v-21h17M262 191h28v-17M240 2l6 19-9 12m9-12 13 5M52 198l5-17 12-6"
        />
      </pattern>
      <pattern id="rubble" width={100} height={100} patternUnits="userSpaceOnUse" patternTransform="scale(0.01)">
        <rect class="rubble-bed" width={100} height={100} />
        <path
          class="rubble"
          d="M12 36l9-17 13 5 3 12zM58 46l6-13 15 1 5 12zM26 82l8-16 14 3 6 13zM72 88l5-10 9 10zM66 16l5-8 7 8z"
        />
      </pattern>
      <pattern id="haze" width={20} height={20} patternUnits="userSpaceOnUse" patternTransform="rotate(45) scale(0.01)">
        <path class="haze" d="M10 0v20" />
      </pattern>
    </defs>
  );
}

/** The log names squares by number, so the margin does too. */
function ticks(squares: number): number[] {
  const step = squares > 60 ? 5 : 1;
  return Array.from({ length: Math.ceil(squares / step) }, (_, index) => index * step);
}

/** All but the GM are sent only the part of the image that is on the board, explored and clear of fog. */
function MapPicture({ scene, image, isWhole }: { scene: SceneView; image: MapImage; isWhole: boolean }): JSX.Element {
  const { width, height, fog, explored } = scene;
  const known = useMemo(() => JSON.stringify([width, height, image, fog, explored]), [scene]);
  const held = useHeldImage(image.id, isWhole ? undefined : known);
  const tiles = useMemo(
    () =>
      held && (
        <g
          transform={`translate(${image.x} ${image.y}) scale(${image.width / held.width} ${image.height / held.height})`}
        >
          {Array.from(held.parts, ([key, { url, ...place }]) => (
            <image key={key} href={url} {...place} preserveAspectRatio="none" />
          ))}
        </g>
      ),
    [held, image],
  );
  return (
    <svg class="map-picture" width={width} height={height} aria-hidden="true">
      {explored && <rect class="unseen-ground" x={image.x} y={image.y} width={image.width} height={image.height} />}
      {tiles}
    </svg>
  );
}

/** The paper or the map's image, and the grid. */
export const Ground = memo(({ scene, isWhole }: { scene: SceneView; isWhole: boolean }) => {
  const { width, height, image } = scene;
  const columns = Array.from({ length: width - 1 }, (_, x) => `M${x + 1} 0V${height}`);
  const rows = Array.from({ length: height - 1 }, (_, y) => `M0 ${y + 1}H${width}`);
  return (
    <g>
      <rect class="paper" x={-0.5} y={-0.5} width={width + 1} height={height + 1} />
      {!image && scene.explored && <rect class="earth" width={width} height={height} />}
      {image ? <MapPicture {...{ scene, image, isWhole }} /> : <rect width={width} height={height} fill="url(#grit)" />}
      <path class="grid" d={[...columns, ...rows].join("")} />
      <rect class="frame" width={width} height={height} />
      {ticks(width).map((x) => (
        <Caption key={x} at={[x + 0.5, -0.25]} class="coordinate">
          {x}
        </Caption>
      ))}
      {ticks(height).map((y) => (
        <Caption key={`row ${y}`} at={[-0.25, y + 0.5]} class="coordinate">
          {y}
        </Caption>
      ))}
    </g>
  );
});

export const DifficultGround = memo(({ squares }: { squares: SceneView["difficult"] }) => (
  <path class="difficult-ground" d={regionPath(squares)} fill="url(#rubble)" />
));

export const Fog = memo(({ fog, isSheer }: { fog: SceneView["fog"]; isSheer: boolean }) => {
  const path = regionPath(fog);
  return (
    <g>
      <path class={isSheer ? "fog sheer" : "fog"} d={path} />
      <path d={path} fill="url(#haze)" />
    </g>
  );
});
