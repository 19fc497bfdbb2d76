import { outside } from "@affray/shared/board/region";
import { isRefusal } from "@affray/shared/refusal";
import type { JSX } from "preact";
import { useLoaded } from "../../design/loading.tsx";
import { fetchCode } from "../../design/page-code.ts";
import { regionPath } from "./outlines.ts";
import type { TorchlightProps } from "./torchlight.tsx";

const loadTorchlight = () => import("./torchlight.tsx");

/** For a scene with the party's sight. Plain squares stand in until the code that softens them has arrived. */
export function SightLayer(props: TorchlightProps): JSX.Element {
  const [code] = useLoaded(() => fetchCode(loadTorchlight), []);
  const { view, sceneId, scene, isSheer } = props;
  // With nobody to see it yet, all of a scene would be in shadow while the GM prepares it.
  const isShaded = !isSheer || scene.dark || Boolean(scene.explored?.length);
  const unseen = (): JSX.Element => (
    <path class="unseen-ground" opacity={isSheer ? 0.5 : 1} d={regionPath(outside(scene.inSight ?? [], scene))} />
  );
  const lamps = Object.entries(view.lights).filter(([, lamp]) => scene.dark && lamp.scene === sceneId);
  return (
    <g>
      {isShaded && (code && !isRefusal(code) ? <code.Torchlight {...props} /> : unseen())}
      {lamps.map(([id, { at }]) => (
        <g key={id} class="lamp" transform={`translate(${at[0] + 0.5} ${at[1] + 0.5})`}>
          <circle r={0.3} />
          <path d="M0-.22C.05-.1.14-.05.14.05a.14.14 0 0 1-.28 0C-.14-.03-.03-.09 0-.22z" />
        </g>
      ))}
    </g>
  );
}
