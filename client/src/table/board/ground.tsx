import type { SceneView } from "@affray/shared/protocol/view";
import type { JSX } from "preact";
import { memo } from "preact/compat";
import { useRoomImage } from "../room-image.ts";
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
          d="M40 62h1m14 9h1m-6-24h1M262 131l14 11-3 15 17 9m-14-20 15-4M530 44h1m12 7h1M625 262h1m11-13h1m6 19h1M148 338h1m13 6h1M421 428l17-6 9 11 16-3M372 251h1M72 455h1m9-11h1M556 366h1"
        />
      </pattern>
      <pattern id="haze" width={20} height={20} patternUnits="userSpaceOnUse" patternTransform="rotate(45) scale(0.01)">
        <path class="haze" d="M10 0v20" />
      </pattern>
    </defs>
  );
}

/** The paper or the map's image, and the grid. */
export const Ground = memo(({ scene: { width, height, image, fog } }: { scene: SceneView }) => {
  const picture = useRoomImage(image?.id, fog);
  const columns = Array.from({ length: width - 1 }, (_, x) => `M${x + 1} 0V${height}`);
  const rows = Array.from({ length: height - 1 }, (_, y) => `M0 ${y + 1}H${width}`);
  return (
    <g>
      <rect class="paper" x={-0.3} y={-0.3} width={width + 0.6} height={height + 0.6} />
      {image && picture ? (
        <svg width={width} height={height} aria-hidden="true">
          <image
            href={picture}
            x={image.x}
            y={image.y}
            width={image.width}
            height={image.height}
            preserveAspectRatio="none"
          />
        </svg>
      ) : (
        <rect width={width} height={height} fill="url(#grit)" />
      )}
      <path class="grid" d={[...columns, ...rows].join("")} />
      <rect class="frame" width={width} height={height} />
    </g>
  );
});

export const Fog = memo(({ fog, isSheer }: { fog: SceneView["fog"]; isSheer: boolean }) => {
  const path = regionPath(fog);
  return (
    <g>
      <path class={isSheer ? "fog sheer" : "fog"} d={path} />
      <path d={path} fill="url(#haze)" />
    </g>
  );
});
