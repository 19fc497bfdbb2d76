import "./map-tools.css";
import { footprintAt, isOnBoard, type Square } from "@affray/shared/board/square";
import { limits } from "@affray/shared/limits";
import type { LightView, SceneView } from "@affray/shared/protocol/view";
import { computed, signal } from "@preact/signals";
import { Eraser, Trash2 } from "lucide-preact";
import { nanoid } from "nanoid";
import type { JSX } from "preact";
import { NumberBox, useAsked } from "../../../design/boxes.tsx";
import { Button } from "../../../design/button.tsx";
import { Checkbox } from "../../../design/fields.tsx";
import type { BoardTool } from "../../board/board-tool.ts";
import type { Table } from "../../table.ts";
import { confirmFirst } from "../confirmation.tsx";

const usualRadius = 4;

function adviceFor({ sight, dark }: SceneView): string {
  if (sight === "all") return "The players see all of this scene that is clear of fog.";
  if (!dark) return "The players see only what their characters see, and remember where they have been.";
  return "Choose a square to put a lamp there, and a lamp to change it. Darkvision and torches are in a combatant's form.";
}

function Squares(props: { label: string; value: number; onCommit(value: number): unknown }): JSX.Element {
  return (
    <span class="row">
      <span aria-hidden="true">{props.label}</span>
      <NumberBox {...props} class="input prepare-count" min={1} max={limits.boardSide} />
    </span>
  );
}

/** A scene's sight, its darkness and its lamps. */
export function sightTool(table: Table): BoardTool {
  const chosenId = signal<string | undefined>(undefined);
  const landing = signal<Square | undefined>(undefined);
  const nextRadius = signal(usualRadius);
  const hasLamps = computed(() => table.board.value.sight === "party" && table.board.value.dark);
  const lamps = computed(() =>
    Object.entries(table.view.value.lights).flatMap(([id, lamp]) =>
      hasLamps.value && lamp.scene === table.scene.value ? [{ id, ...lamp }] : [],
    ),
  );
  const chosen = computed(() => lamps.value.find(({ id }) => id === chosenId.value));
  const lampAt = (square: Square) => lamps.value.find(({ at }) => String(at) === String(square));
  const isFree = (square: Square): boolean =>
    hasLamps.value && isOnBoard(footprintAt(square), table.board.value) && !lampAt(square);

  function put(id: string, { at, radius }: Omit<LightView, "scene">): Promise<unknown> {
    [chosenId.value, nextRadius.value] = [id, radius];
    return table.run({ type: "light", id, at, radius });
  }

  function setSight(isParty: boolean): unknown {
    const change = () => table.run({ type: "editScene", sight: isParty ? "party" : "all" });
    if (isParty || table.scene.value !== table.view.value.scene) return change();
    confirmFirst({
      title: "Show the players everything?",
      consequence: "They will see all of this scene that is clear of fog, and every creature that is not hidden.",
      action: "Show it all",
      onConfirm: change,
    });
  }

  function Layer(): JSX.Element {
    const squares = [chosen.value?.at, landing.value].filter((square) => square !== undefined);
    return (
      <>
        {squares.map(([x, y], index) => (
          <rect key={index} class="tool-line" x={x} y={y} width={1} height={1} rx={0.15} />
        ))}
      </>
    );
  }

  function Hint(): JSX.Element {
    const scene = table.board.value;
    const lamp = chosen.value;
    const [isParty, askSight] = useAsked(scene.sight === "party", setSight);
    const [isDark, askDark] = useAsked(scene.dark, (dark) => table.run({ type: "editScene", dark }));
    return (
      <div class="prepare-hint">
        <div class="row">
          <Checkbox label="Only what the party sees" value={isParty} onChange={askSight} />
          {isParty && (
            <>
              <Checkbox label="Dark" value={isDark} onChange={askDark} />
              <Squares
                label="Range"
                value={scene.sightRange}
                onCommit={(sightRange) => table.run({ type: "editScene", sightRange })}
              />
              <Button icon={Eraser} label="Forget what was explored" onClick={() => table.run({ type: "forget" })}>
                Forget
              </Button>
            </>
          )}
        </div>
        {lamp && (
          <div class="row">
            <Squares
              key={lamp.id}
              label="Lamp's radius"
              value={lamp.radius}
              onCommit={(radius) => put(lamp.id, { ...lamp, radius })}
            />
            <Button icon={Trash2} onClick={() => table.run({ type: "removeLight", light: lamp.id })}>
              Remove the lamp
            </Button>
          </div>
        )}
        <p class="muted" aria-live="polite">
          {adviceFor(scene)}
        </p>
      </div>
    );
  }

  return {
    id: "sight",
    Layer,
    Hint,
    hover({ square }) {
      landing.value = isFree(square) ? square : undefined;
    },
    tap({ square }) {
      if (isFree(square)) void put(nanoid(10), { at: square, radius: nextRadius.value });
      else chosenId.value = lampAt(square)?.id;
    },
    grab({ square: from }) {
      const lamp = lampAt(from);
      if (!lamp) return undefined;
      return {
        move: ({ square }) => (landing.value = square),
        cancel: () => (landing.value = undefined),
        drop({ square }) {
          landing.value = undefined;
          if (isFree(square)) void put(lamp.id, { ...lamp, at: square });
        },
      };
    },
  };
}
