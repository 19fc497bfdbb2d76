import { isInReach } from "@affray/shared/board/doors";
import { contains } from "@affray/shared/board/region";
import type { Square } from "@affray/shared/board/square";
import { centreOf, type Point } from "@affray/shared/board/walls";
import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { openDialog } from "../../design/dialog.tsx";
import type { Plan } from "../actions/aim-tool.tsx";
import { approachTo, type Door, doorsNear } from "../actions/doors.ts";
import { moveTool, planMove, planShift } from "../actions/move-tool.tsx";
import { openNote } from "../drawing/drawings.tsx";
import { noteAt } from "../drawing/drawings-near.ts";
import { isNarrow } from "../layout/narrow-screen.ts";
import { SheetDrawer } from "../layout/side-panels.tsx";
import type { Seen, Table } from "../table.ts";
import type { BoardPointer, BoardTool, Drag } from "./board-tool.ts";
import { DoorHandles, handleAt } from "./door-handles.tsx";

/** How near to a door a click must be, in squares. */
const doorMargin = 0.3;

const box = signal<{ x: number; y: number; width: number; height: number } | undefined>(undefined);

function Marquee(): JSX.Element | null {
  return box.value ? <rect class="tool-line landing" {...box.value} /> : null;
}

/** Adds to the selection whoever is inside a dragged box. */
function dragBox(table: Table, [fromX, fromY]: Point): Drag {
  const boxTo = ({ point: [x, y] }: BoardPointer) => ({
    x: Math.min(fromX, x),
    y: Math.min(fromY, y),
    width: Math.abs(x - fromX),
    height: Math.abs(y - fromY),
  });
  return {
    move: (pointer) => (box.value = boxTo(pointer)),
    cancel: () => (box.value = undefined),
    drop(pointer) {
      const { x, y, width, height } = boxTo(pointer);
      const inside = table.combatants.value.filter(
        ({ at, size }) => at[0] + size > x && at[0] < x + width && at[1] + size > y && at[1] < y + height,
      );
      table.selection.value = [...new Set([...table.selection.value, ...inside.map(({ id }) => id)])];
      box.value = undefined;
    },
  };
}

function toggle({ selection }: Table, { id }: Seen): void {
  selection.value = selection.value.includes(id)
    ? selection.value.filter((each) => each !== id)
    : [...selection.value, id];
}

/** What Shift does, for a screen with no keyboard. */
export function groupTool(table: Table): BoardTool {
  return {
    id: "group",
    Layer: Marquee,
    Hint: () => <p>Choose combatants, or drag a box around them. {table.selected.value.length} selected.</p>,
    grab: ({ point }) => dragBox(table, point),
    tap({ square }) {
      const found = table.combatantAt(square);
      if (found) toggle(table, found);
    },
  };
}

/** The board's usual tool: it selects, drags combatants, opens doors, and begins a move from an empty square. */
export function selectTool(table: Table): BoardTool {
  const dragged = signal<Plan | undefined>(undefined);

  /** The GM's drag is a move only on that combatant's turn. Otherwise it is a correction. */
  const walks = ({ id }: Seen): boolean => !table.isGm || table.view.value.turn === id;

  function dragCombatant(held: Seen, from: Square): Drag {
    const group = table.isGm && table.selection.value.includes(held.id) ? table.selected.value : [held];
    let last = String(from);
    const move = ({ square: [x, y] }: BoardPointer): void => {
      if (last === String([x, y])) return;
      last = String([x, y]);
      const [dx, dy] = [x - from[0], y - from[1]];
      dragged.value =
        group.length === 1 && walks(held)
          ? planMove(table, held.id, [held.at[0] + dx, held.at[1] + dy])
          : planShift(table, group, [dx, dy]);
    };
    return {
      move,
      cancel: () => (dragged.value = undefined),
      drop(pointer) {
        move(pointer);
        if (dragged.value?.command) void table.run(dragged.value.command);
        dragged.value = undefined;
      },
    };
  }

  function tapEmptySquare(pointer: BoardPointer): void {
    const { round, turn, areas } = table.view.value;
    const actor = table.actor.value;
    const [cloud] =
      Object.entries(areas).findLast(
        ([, { scene, squares }]) => scene === table.scene.value && contains(squares, pointer.square),
      ) ?? [];
    const mayWalk = actor && walks(actor) && (round === 0 || turn === actor.id) && !(table.isGm && cloud);
    if (mayWalk) {
      const tool = moveTool(table, actor);
      tool.hover(pointer);
      table.tool.value = tool;
    } else table.selection.value = cloud ? [cloud] : [];
  }

  /** A player who is not beside it yet is offered the walk there. */
  function tapDoor(door: Door, pointer: BoardPointer): void {
    const actor = table.isGm ? undefined : table.actor.value;
    const square = actor && !isInReach(door.parts, actor) && approachTo(table, door, actor, pointer.square);
    if (square) tapEmptySquare({ ...pointer, square, point: centreOf(square) });
    else void table.run({ type: "door", wall: door.id, open: !door.open, ...(actor && { actor: actor.id }) });
  }

  return {
    id: "select",
    Layer: () => (
      <g class={dragged.value?.refusal ? "plan refused" : "plan"}>
        <Marquee />
        <DoorHandles />
        {dragged.value?.marks}
      </g>
    ),
    grab({ point, square, shift }) {
      if (shift && table.isGm) return dragBox(table, point);
      const held = table.combatantAt(square, point);
      return held && table.controls(held) ? dragCombatant(held, square) : undefined;
    },
    tap(pointer) {
      const found = table.combatantAt(pointer.square, pointer.point);
      const note = noteAt(table, pointer.point);
      const door =
        handleAt(table, pointer.point) ?? doorsNear(table, [pointer.point], found ? doorMargin / 2 : doorMargin)[0];
      if (door && (table.isGm || table.actor.value)) tapDoor(door, pointer);
      else if (note && !found) openNote(note);
      else if (!found) tapEmptySquare(pointer);
      else if (pointer.shift && table.isGm) toggle(table, found);
      else if (isNarrow.value && table.selection.value.includes(found.id)) openDialog(<SheetDrawer />);
      else table.selection.value = [found.id];
    },
  };
}
