import "./map-tools.css";
import { type Point, type Segment, sidesOf } from "@affray/shared/board/walls";
import type { CoreCommand } from "@affray/shared/protocol/commands";
import { recordOf } from "@affray/shared/protocol/view";
import { computed, signal, useSignalEffect } from "@preact/signals";
import { AppWindow, DoorOpen, Eraser, Fence, Move, Slash, Square } from "lucide-preact";
import type { JSX } from "preact";
import { Checkbox } from "../../../design/fields.tsx";
import { arrows } from "../../board/board-input.ts";
import type { BoardTool } from "../../board/board-tool.ts";
import { segmentsPath } from "../../board/outlines.ts";
import type { Table } from "../../table.ts";
import { type Mode, Modes } from "./modes.tsx";
import {
  drawing,
  enclosing,
  endNear,
  gapBetween,
  moved,
  moving,
  onWall,
  wallNear,
  wallsHere,
  wallsInBox,
} from "./wall-drawing.ts";

interface WallMode extends Mode {
  id: "wall" | "room" | "door" | "window" | "low" | "move" | "erase";
  advice: string;
}

const wall: WallMode = {
  id: "wall",
  label: "Wall",
  icon: Slash,
  advice: "Drag a wall, or choose corner after corner. Choose the last again to stop.",
};
const modes: WallMode[] = [
  wall,
  { id: "room", label: "Room", icon: Square, advice: "Drag from one corner of the room to the opposite one." },
  {
    id: "door",
    label: "Door",
    icon: DoorOpen,
    advice: "Drag along a wall to put a door in it. Choose a door that is there to give it these settings.",
  },
  {
    id: "window",
    label: "Window",
    icon: AppWindow,
    advice: "Drag along a wall. A window stops movement, but not sight or shots.",
  },
  { id: "low", label: "Low", icon: Fence, advice: "Drag sandbags or a table. It gives cover, and is slow to cross." },
  { id: "move", label: "Move", icon: Move, advice: "Drag a corner, or a wall or a door by its middle." },
  { id: "erase", label: "Erase", icon: Eraser, advice: "Choose a wall, or drag a box over several." },
];

/** Every stroke has a start and an end, which a drag, two taps or two presses of Enter can give. */
export function wallTool(table: Table): BoardTool {
  const mode = signal(wall);
  const isSnapping = signal(true);
  const [isLocked, isSecret] = [signal(false), signal(false)];
  const doorKind = computed(() => ({ locked: isLocked.value, secret: isSecret.value }));
  const start = signal<Point | undefined>(undefined);
  const pointer = signal<Point | undefined>(undefined);
  const walls = computed(() => wallsHere(table));
  const isDrawing = (): boolean => mode.value.id !== "move" && mode.value.id !== "erase";

  function onGrid([x, y]: Point, parts = isSnapping.value ? 1 : 50): Point {
    const { width, height } = table.board.value;
    const place = (value: number, most: number): number =>
      Math.max(0, Math.min(most, Math.round(value * parts) / parts));
    return [place(x, width), place(y, height)];
  }

  /** The end of a wall comes before the grid, so that no gap is left beside an imported one. */
  function aimed(point: Point): Point {
    if (!isDrawing()) return point;
    const isOpening = mode.value.id === "door" || mode.value.id === "window";
    return endNear(walls.value, point) ?? (isOpening ? onWall(walls.value, point, onGrid(point)) : onGrid(point));
  }

  function planFor(stroke: Segment): { marks: Segment[]; commands(): CoreCommand[] } {
    const { id } = mode.value;
    if (id === "erase") {
      const near = wallNear(walls.value, stroke.to);
      const marks = gapBetween(stroke.from, stroke.to) > 0 ? wallsInBox(walls.value, stroke) : near ? [near] : [];
      return {
        marks,
        commands: () => (marks.length > 0 ? [{ type: "removeWalls", walls: marks.map((each) => each.id) }] : []),
      };
    }
    if (id === "move") {
      const marks = moved(
        walls.value,
        stroke.from,
        stroke.to,
        gapBetween(stroke.from, stroke.to) > 0 ? onGrid : (point) => endNear(walls.value, point) ?? point,
      );
      return { marks, commands: () => moving(walls.value, marks) };
    }
    if (id === "room") return { marks: sidesOf(stroke), commands: () => enclosing(walls.value, stroke) };
    const kind = {
      door: id === "door",
      window: id === "window",
      low: id === "low",
      ...(id === "door" && doorKind.value),
    };
    return { marks: [stroke], commands: () => drawing(walls.value, stroke, kind) };
  }

  function finish(stroke: Segment): void {
    start.value = undefined;
    const { id, label } = mode.value;
    if (id !== "erase" && gapBetween(stroke.from, stroke.to) === 0) return;
    const commands = planFor(stroke).commands();
    const [first, second] = commands;
    const words =
      id === "move" ? "The GM moves walls." : `The GM draws a ${id === "low" ? "low wall" : label.toLowerCase()}.`;
    if (first) void table.run(second ? { type: "batch", label: words, commands } : first);
  }

  function choose(point: Point): void {
    const isOnItsOwn = mode.value.id === "door" && !start.value && !endNear(walls.value, point);
    const near = isOnItsOwn ? wallNear(walls.value, point) : undefined;
    if (near?.door) return void table.run({ type: "editWall", wall: near.id, ...doorKind.value });
    const [from, to] = [start.value, aimed(point)];
    pointer.value = to;
    if (from || mode.value.id === "erase") finish({ from: from ?? to, to });
    const goesOn = from
      ? mode.value === wall && gapBetween(from, to) > 0
      : isDrawing() || (mode.value.id === "move" && wallNear(walls.value, to));
    if (goesOn) start.value = to;
  }

  function Layer(): JSX.Element | null {
    const to = pointer.value;
    if (!to) return null;
    const stroke = { from: start.value ?? to, to };
    const isErasing = mode.value.id === "erase";
    return (
      <>
        {isErasing && <path class="tool-area" d={segmentsPath(sidesOf(stroke))} />}
        <path class="tool-line prepare-stroke" data-erasing={isErasing} d={segmentsPath(planFor(stroke).marks)} />
        {[stroke.from, to].map(([x, y], index) => (
          <circle key={index} class="prepare-nib" cx={x} cy={y} r={0.14} />
        ))}
      </>
    );
  }

  function Hint(): JSX.Element {
    useSignalEffect(() => {
      if (mode.value && table.scene.value) start.value = undefined;
    });
    return (
      <div class="prepare-hint">
        <div class="row">
          <Modes label="What to draw" modes={modes} chosen={mode} />
          {mode.value.id === "door" && (
            <>
              <Checkbox label="Locked" value={isLocked.value} onChange={(value) => (isLocked.value = value)} />
              <Checkbox label="Secret" value={isSecret.value} onChange={(value) => (isSecret.value = value)} />
            </>
          )}
          <Checkbox
            label="Snap to the grid"
            value={isSnapping.value}
            onChange={(value) => {
              isSnapping.value = value;
            }}
          />
        </div>
        <p class="muted" aria-live="polite">
          {mode.value.advice}
          <span class="prepare-keys"> Arrows and Enter work too. The right button pans.</span>
        </p>
      </div>
    );
  }

  return {
    id: "walls",
    Layer,
    Hint,
    hover({ point }) {
      pointer.value = aimed(point);
    },
    tap: ({ point }) => choose(point),
    grab({ point }) {
      if (mode.value.id === "move" && !wallNear(walls.value, point)) return undefined;
      const [before, from] = [start.value, aimed(point)];
      return {
        move(next) {
          start.value = from;
          pointer.value = aimed(next.point);
        },
        drop: (last) => finish({ from, to: aimed(last.point) }),
        cancel() {
          start.value = before;
        },
      };
    },
    // The board's own cursor stands in squares, and walls run between them.
    key({ key }) {
      const parts = isDrawing() && isSnapping.value ? 1 : 2;
      const [here, step] = [onGrid(pointer.value ?? table.cursor.value ?? [0, 0], parts), recordOf(arrows, key)];
      if (step) {
        pointer.value = onGrid([here[0] + step[0] / parts, here[1] + step[1] / parts], parts);
        const { width, height } = table.board.value;
        table.cursor.value = [
          Math.min(width - 1, Math.floor(pointer.value[0])),
          Math.min(height - 1, Math.floor(pointer.value[1])),
        ];
      } else if (key === "Enter" || key === " ") choose(here);
      else if (key === "Escape" && start.value) start.value = undefined;
      else return false;
      return true;
    },
  };
}
