import { barriersOf } from "@affray/shared/board/terrain";
import type { SceneView, View, WallView } from "@affray/shared/protocol/view";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { type Flame, glowOf, type Shading, shadeOf } from "./shading.ts";

export interface TorchlightProps {
  view: View;
  walls: ReadonlyMap<string, WallView>;
  sceneId: string;
  scene: SceneView;
  isSheer: boolean;
}

function pictureOf(shading: Shading): string {
  const { width, height, data } = shadeOf(shading);
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  canvas.getContext("2d", { willReadFrequently: true })?.putImageData(new ImageData(data, width, height), 0, 0);
  return canvas.toDataURL();
}

/** The party's sight and the light in it, as one small picture. Filters and masks would be drawn again at every frame. */
export function Torchlight({ view, walls, sceneId, scene, isSheer }: TorchlightProps): JSX.Element {
  const { width, height, dark, explored = [], inSight = [] } = scene;
  const isHere = (each: { scene: string }): boolean => each.scene === sceneId;
  const terrain = useMemo(() => {
    if (!dark) return undefined;
    const segments = [...walls.values()]
      .filter(isHere)
      .flatMap(({ parts, low = false, ...wall }) => parts.map((part) => ({ ...wall, ...part, low })));
    return { width, height, diagonals: "equal" as const, difficult: [], ...barriersOf(segments) };
  }, [walls, sceneId, width, height, dark]);
  const lamps = useMemo(() => {
    const here = Object.values(view.lights).filter(isHere);
    return (
      terrain &&
      glowOf(
        terrain,
        here.map((lamp) => ({ ...lamp, size: 1 })),
      )
    );
  }, [terrain, view.lights]);
  const carried = Object.values(view.combatants)
    .filter(isHere)
    .flatMap(({ at, size, light }): Flame[] => (light ? [{ at, size, radius: light }] : []));
  const picture = useMemo(
    () => pictureOf({ width, height, explored, inSight, isSheer, glow: terrain && glowOf(terrain, carried, lamps) }),
    [scene, isSheer, lamps, JSON.stringify(carried)],
  );
  return <image class="shade" href={picture} width={width} height={height} preserveAspectRatio="none" />;
}
