import "./board.css";
import { formatSquare } from "@affray/shared/board/square";
import { centreOf, type Point } from "@affray/shared/board/walls";
import { useSignal, useSignalEffect } from "@preact/signals";
import { Maximize, Minus, Plus } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { Button } from "../../design/button.tsx";
import { bandWords } from "../combatants/looks.ts";
import { drawingsNear } from "../drawing/drawings-near.ts";
import { type Table, useTable } from "../table.ts";
import { BoardInput } from "./board-input.ts";
import { BoardLayers } from "./board-layers.tsx";
import { zoomStep } from "./camera.ts";
import { LiveEffects } from "./live-effects.tsx";
import { selectTool } from "./select-tool.tsx";

function middleOfFight({ combatants, actor }: Table): Point | undefined {
  const near = actor.value ? [actor.value] : combatants.value;
  const mean = (axis: 0 | 1): number => near.reduce((sum, { at }) => sum + at[axis] + 0.5, 0) / near.length;
  return near.length > 0 ? [mean(0), mean(1)] : undefined;
}

/** The table's board, with its camera and its tool. */
export function Board(): JSX.Element {
  const table = useTable();
  const frame = useRef<HTMLDivElement>(null);
  const world = useRef<SVGGElement>(null);
  const hasUsedTool = useRef(false);
  const usual = useMemo(() => selectTool(table), [table]);
  const input = useSignal<BoardInput | undefined>(undefined);
  const { width, height } = table.board.value;
  const camera = input.value?.camera;

  useLayoutEffect(() => {
    if (frame.current && world.current) input.value = new BoardInput(table, usual, frame.current, world.current);
  }, [table, usual]);
  useLayoutEffect(
    () => camera?.fit({ width, height }, middleOfFight(table)),
    [camera, table.scene.value, width, height],
  );
  useSignalEffect(() => {
    const square = table.cursor.value;
    // By the next frame, a bar that has grown with this square's preview has its size.
    if (square) requestAnimationFrame(() => input.value?.camera.reveal(square));
  });
  // A tool is used on the board, so the keys go there; they stay there when its bar goes.
  useEffect(() => {
    const hasLostFocus = hasUsedTool.current && document.activeElement === document.body;
    if (table.tool.value || hasLostFocus) frame.current?.focus({ preventScroll: true });
    hasUsedTool.current ||= table.tool.value !== undefined;
  }, [table.tool.value]);

  const { Scene = OwnScene, Layer, id } = table.tool.value ?? usual;
  return (
    <>
      <div
        ref={frame}
        class="board"
        data-tool={id}
        role="application"
        aria-label="Board"
        aria-describedby="board-keys"
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the board is played by keyboard.
        tabIndex={0}
      >
        <svg aria-hidden="true">
          <g ref={world} data-world>
            <Scene />
            {Layer && <Layer />}
            {input.value?.isKeyed.value && <Cursor />}
          </g>
        </svg>
      </div>
      <p id="board-keys" class="board-keys">
        Arrows move · N next combatant · Enter chooses · ? all keys
      </p>
      <p class="unseen" role="status">
        {input.value?.isKeyed.value && <CursorWords />}
      </p>
      <div class="zoom">
        <Button variant="quiet" icon={Plus} label="Zoom in" onClick={() => camera?.zoomBy(zoomStep)} />
        <Button variant="quiet" icon={Minus} label="Zoom out" onClick={() => camera?.zoomBy(1 / zoomStep)} />
        <Button
          variant="quiet"
          icon={Maximize}
          label="Show the whole board"
          onClick={() => camera?.fit({ width, height })}
        />
      </div>
    </>
  );
}

function OwnScene(): JSX.Element {
  const { ruleset, view, walls, scene, selection, isGm } = useTable();
  return (
    <>
      <BoardLayers
        ruleset={ruleset}
        view={view.value}
        walls={walls.value}
        scene={scene.value}
        selection={selection.value}
        isFogSheer={isGm}
      />
      <LiveEffects />
    </>
  );
}

function Cursor(): JSX.Element | null {
  const square = useTable().cursor.value;
  return square ? <rect class="cursor" x={square[0]} y={square[1]} width={1} height={1} /> : null;
}

function CursorWords(): JSX.Element | null {
  const table = useTable();
  const square = table.cursor.value;
  if (!square) return null;
  const found = table.combatantAt(square);
  const written = drawingsNear(table, centreOf(square), 0.5).map(({ kind, text }) => (kind === "label" ? text : kind));
  return (
    <>{`${found ? `${found.name}, ${bandWords[found.band]}, ` : ""}${[formatSquare(square), ...written].join(", ")}`}</>
  );
}
