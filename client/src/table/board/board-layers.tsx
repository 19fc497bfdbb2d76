import "./board-layers.css";
import type { Ruleset } from "@affray/shared/engine/ruleset";
import { recordOf, type View, type WallView } from "@affray/shared/protocol/view";
import type { JSX } from "preact";
import { allegiancesOf, heightOf } from "../combatants/looks.ts";
import { Drawings } from "../drawing/drawings.tsx";
import { Cloud, CloudCaption } from "./cloud-layer.tsx";
import { plateWidth, riderSpotsOf } from "./crowding.ts";
import { DifficultGround, Fog, Ground, Patterns } from "./ground.tsx";
import { SightLayer } from "./sight-layer.tsx";
import { Nameplate, Token } from "./token.tsx";
import { FloorLayer, WallLayer } from "./wall-layer.tsx";

interface LayerProps {
  ruleset: Ruleset;
  view: View;
  walls: ReadonlyMap<string, WallView>;
  /** By default, the live one. */
  scene?: string;
  selection?: readonly string[];
  /** The GM sees through it. */
  isFogSheer?: boolean;
  /** The GM's page holds all of the map's image, and the others' only its known tiles. */
  hasWholeMap?: boolean;
}

/** A scene, drawn at one unit to the square. It goes inside an `svg`, and needs no connection. */
export function BoardLayers(props: LayerProps): JSX.Element | null {
  const { ruleset, view, walls, scene: sceneId = view.scene, selection = [], isFogSheer = false } = props;
  const scene = recordOf(view.scenes, sceneId);
  if (!scene) return null;
  const { width, height, image, explored } = scene;
  const known = { walls, scene: sceneId, explored: isFogSheer ? undefined : explored };
  const allegianceOf = allegiancesOf(view);
  const combatants = Object.entries(view.combatants)
    .filter(([, combatant]) => combatant.scene === sceneId)
    .sort(([, a], [, b]) => heightOf(a) - heightOf(b));
  const figures = combatants.map(([id, { at, size, aboard }]) => ({ id, at, size, aboard }));
  const riderSpots = riderSpotsOf(figures);
  const clouds = Object.entries(view.areas).filter(([, area]) => area.scene === sceneId);
  return (
    <g class={explored ? "board-layers torchlit" : "board-layers"}>
      <Patterns />
      <Ground scene={scene} isWhole={props.hasWholeMap ?? isFogSheer} />
      {!image && <FloorLayer {...{ ...known, width, height }} />}
      <DifficultGround squares={scene.difficult} />
      {explored && <SightLayer {...{ view, walls, sceneId, scene }} isSheer={isFogSheer} />}
      <WallLayer {...known} look={explored ? "stone" : image ? "traced" : "inked"} />
      <Fog fog={scene.fog} isSheer={isFogSheer} />
      <Drawings view={view} scene={sceneId} />
      <g>
        {clouds.map(([id, area]) => (
          <Cloud key={id} area={area} />
        ))}
      </g>
      <g>
        {combatants.map(([id, combatant]) => (
          <Token
            key={id}
            {...{ ruleset, id, combatant }}
            allegiance={allegianceOf(combatant)}
            riderSpot={riderSpots.get(id)}
            hasTurn={id === view.turn}
            isSelected={selection.includes(id)}
          />
        ))}
      </g>
      <g>
        {clouds.map(([id, area]) => (
          <CloudCaption key={id} area={area} />
        ))}
      </g>
      <g>
        {combatants.map(
          ([id, combatant]) =>
            !combatant.aboard && (
              <Nameplate key={id} combatant={combatant} width={plateWidth({ id, ...combatant }, figures)} />
            ),
        )}
      </g>
    </g>
  );
}
