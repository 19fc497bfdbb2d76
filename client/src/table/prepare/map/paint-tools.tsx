import "./map-tools.css";
import { contains, type Region, regionWhere } from "@affray/shared/board/region";
import { type BoardSize, footprintAt, isOnBoard, type Square, squaresCrossed } from "@affray/shared/board/square";
import { Barriers } from "@affray/shared/board/walls";
import type { CoreCommand } from "@affray/shared/protocol/commands";
import { computed, signal } from "@preact/signals";
import { Brush, CloudFog, Eraser, Mountain, PaintBucket, SquareDashed, Sun } from "lucide-preact";
import type { JSX } from "preact";
import { Button } from "../../../design/button.tsx";
import { toast } from "../../../design/toasts.tsx";
import type { BoardTool } from "../../board/board-tool.ts";
import { edgePath, regionPath } from "../../board/outlines.ts";
import type { Table } from "../../table.ts";
import { confirmFirst } from "../confirmation.tsx";
import { type Mode, Modes } from "./modes.tsx";
import { wallsHere } from "./wall-drawing.ts";

/** Something that the GM lays over squares, and takes off them. */
interface Paint {
  id: string;
  on: Mode;
  off: Mode;
  advice: string;
  /** Taking it off shows the players what lies under it. */
  conceals: boolean;
  /** With no boxes, for the whole board. */
  command(isOn: boolean, boxes?: [Square, Square][]): CoreCommand;
}

const fog: Paint = {
  id: "fog",
  on: { label: "Cover", icon: CloudFog },
  off: { label: "Lift", icon: Sun },
  advice: "You see through fog; players are sent nothing under it.",
  conceals: true,
  command: (covered, boxes) => ({ type: "fog", covered, ...(boxes && { boxes }) }),
};

const ground: Paint = {
  id: "ground",
  on: { label: "Paint", icon: Mountain },
  off: { label: "Clear", icon: Eraser },
  advice: "Difficult ground costs 1 more square to enter.",
  conceals: false,
  command: (difficult, boxes) => ({ type: "ground", difficult, ...(boxes && { boxes }) }),
};

export const fogTool = (table: Table): BoardTool =>
  paintTool(table, fog, table.board.value.fog.length > 0 ? fog.off : fog.on);
export const groundTool = (table: Table): BoardTool => paintTool(table, ground, ground.on);

const box = { label: "Box", icon: SquareDashed, advice: "Drag a box." };
const brush = { label: "Brush", icon: Brush, advice: "Drag over squares." };
const room = { label: "Room", icon: PaintBucket, advice: "Choose a square, to take in all up to its walls and doors." };

function regionOf(squares: Iterable<Square>, { width, height }: BoardSize): Region {
  const chosen = new Set(Array.from(squares, String));
  return regionWhere({ left: 0, top: 0, right: width - 1, bottom: height - 1 }, (square) => chosen.has(String(square)));
}

function boxOf([ax, ay]: Square, [bx, by]: Square, { width, height }: BoardSize): Region {
  const [left, right] = [Math.max(0, Math.min(ax, bx)), Math.min(width - 1, Math.max(ax, bx))];
  const [top, bottom] = [Math.max(0, Math.min(ay, by)), Math.min(height - 1, Math.max(ay, by))];
  return regionWhere({ left, top, right, bottom }, () => true);
}

/** The squares that are joined to one without crossing any wall, door or window. */
function roomAround(first: Square, board: BoardSize, walls: Barriers): Region {
  const reached = new Map(isOnBoard(footprintAt(first), board) ? [[String(first), first]] : []);
  for (const [x, y] of reached.values()) {
    for (const next of [
      [x + 1, y],
      [x - 1, y],
      [x, y + 1],
      [x, y - 1],
    ] satisfies Square[]) {
      const isNew = isOnBoard(footprintAt(next), board) && !reached.has(String(next));
      if (isNew && !walls.block([x, y], next)) reached.set(String(next), next);
    }
  }
  return regionOf(reached.values(), board);
}

function areaOf(region: Region): number {
  return region.reduce((squares, [, left, right]) => squares + right - left + 1, 0);
}

/** The board's edge may close in part of a room. What touches all four, or is most of the board, is the outside. */
function isRoom(region: Region, { width, height }: BoardSize): boolean {
  const spansDown = region[0]?.[0] === 0 && region.at(-1)?.[0] === height - 1;
  const spansAcross = region.some(([, left]) => left === 0) && region.some(([, , right]) => right === width - 1);
  return !(spansDown && spansAcross) && areaOf(region) <= (width * height) / 2;
}

function paintTool(table: Table, { id, on, off, advice, conceals, command }: Paint, firstEffect: Mode): BoardTool {
  const scene = table.scene.value;
  const effect = signal(firstEffect);
  const shape = signal(box);
  const marked = signal<Region>([]);
  const rooms = computed(() => {
    const known: Region[] = [];
    return { walls: new Barriers(wallsHere(table).filter(({ low }) => !low)), board: table.board.value, known };
  });

  function regionAt(square: Square): Region {
    const { walls, board, known } = rooms.value;
    if (shape.value !== room || !isOnBoard(footprintAt(square), board)) return boxOf(square, square, board);
    const found = known.find((each) => contains(each, square)) ?? roomAround(square, board, walls);
    if (!known.includes(found)) known.push(found);
    return found;
  }

  function paint(region: Region): void {
    marked.value = [];
    const boxes = region.map(([y, left, right]): [Square, Square] => [
      [left, y],
      [right, y],
    ]);
    if (boxes.length > 0) void table.run({ ...command(effect.value === on, boxes), scene });
  }

  function tap(square: Square): void {
    const [region, board] = [regionAt(square), table.board.value];
    const percent = Math.floor((100 * areaOf(region)) / (board.width * board.height));
    if (shape.value !== room || !conceals || effect.value === on || isRoom(region, board)) paint(region);
    else if (percent === 100)
      toast("No walls close in a room here. Draw its walls first, or lift the fog with Box or Brush.");
    else {
      confirmFirst({
        title: "Lift more than a room?",
        consequence: `No walls part this square from ${percent}% of the board, which the players would see. A wall may have a gap.`,
        action: "Lift it all",
        onConfirm: () => paint(region),
      });
    }
  }

  async function paintAll(isOn: boolean): Promise<void> {
    if (await table.run(command(isOn))) effect.value = isOn ? off : on;
  }

  const Layer = (): JSX.Element => (
    <>
      <path class="tool-area" d={regionPath(marked.value)} />
      <path class="tool-line" d={edgePath(marked.value)} />
    </>
  );

  const Hint = (): JSX.Element => (
    <div class="prepare-hint">
      <div class="row">
        <Modes label="Effect" modes={[off, on]} chosen={effect} />
        <Modes label="Shape" modes={[box, brush, room]} chosen={shape} />
        <Button onClick={() => paintAll(true)}>{on.label} all</Button>
        <Button onClick={() => paintAll(false)}>{off.label} all</Button>
      </div>
      <p class="muted" aria-live="polite">
        {shape.value.advice} {advice}
        <span class="prepare-keys"> Space starts and ends a drag, and the right button pans.</span>
      </p>
    </div>
  );

  return {
    id,
    Layer,
    Hint,
    hover({ square }) {
      marked.value = regionAt(square);
    },
    tap: ({ square }) => tap(square),
    grab({ square: first }) {
      if (shape.value === room) return undefined;
      const trail = [first];
      const reach = (square: Square): Region => {
        if (shape.value === box) return boxOf(first, square, table.board.value);
        trail.push(...squaresCrossed(trail.at(-1) ?? first, square).slice(1));
        return regionOf(trail, table.board.value);
      };
      return {
        move({ square }) {
          marked.value = reach(square);
        },
        drop: ({ square }) => paint(reach(square)),
        cancel() {
          marked.value = [];
        },
      };
    },
  };
}
