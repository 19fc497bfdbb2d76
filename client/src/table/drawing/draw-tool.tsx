import { centreOf, type Point } from "@affray/shared/board/walls";
import { limits } from "@affray/shared/limits";
import { type Colour, colourSchema } from "@affray/shared/protocol/table-talk";
import { capitalised, plural } from "@affray/shared/wording";
import { signal } from "@preact/signals";
import { Eraser, Eye, EyeOff, type LucideIcon, Pencil, StickyNote, Type } from "lucide-preact";
import type { JSX } from "preact";
import { Button } from "../../design/button.tsx";
import { openDialog } from "../../design/dialog.tsx";
import type { BoardPointer, BoardTool, Drag } from "../board/board-tool.ts";
import { confirmFirst } from "../prepare/confirmation.tsx";
import { type Table, useTable } from "../table.ts";
import { Drawn } from "./drawing-layer.tsx";
import { drawingsHere, drawingsNear, type Found, noteAt } from "./drawings-near.ts";
import { LabelDialog, NoteDialog } from "./writing-dialogs.tsx";

interface Mode {
  label: string;
  icon: LucideIcon;
  hint: string;
}

const pen: Mode = { label: "Pen", icon: Pencil, hint: "Drag to draw, or press Space, the arrows and Space again." };
const label: Mode = { label: "Label", icon: Type, hint: "Choose where to write." };
const note: Mode = { label: "Note", icon: StickyNote, hint: "Choose a square for a note." };
const eraser: Mode = { label: "Erase", icon: Eraser, hint: "Choose what to erase, or drag across it." };

// These outlast the tool, so that it comes back as it was left.
const mode = signal(pen);
const colour = signal<Colour>("red");
const isSecret = signal(false);
/** The strokes that are being drawn, or are on their way to the server. */
const wet = signal<readonly Point[][]>([]);

/** In squares. */
const leastStep = 0.08;
const eraserReach = { mouse: 0.25, touch: 0.45, keyboard: 0.7 };

const look = (table: Table) => ({ colour: colour.value, secret: table.isGm && isSecret.value });

function mayErase({ isGm, member }: Table, { seat }: Found): boolean {
  return isGm || (member.role === "player" && seat === member.seat);
}

/** A stroke that outgrows the limit is sent as it is, and goes on as another. */
function dragPen(table: Table, start: Point): Drag {
  let points = [start];
  let weight = 1;
  const show = (next: Point[] | undefined, last: Point[]): void => {
    wet.value = [...wet.value.filter((each) => each !== last), ...(next ? [next] : [])];
  };
  async function send(stroke: Point[]): Promise<void> {
    await table.run({ type: "draw", points: stroke, ...look(table) });
    show(undefined, stroke);
  }
  function move({ point }: BoardPointer): void {
    const last = points.at(-1) ?? start;
    const step = Math.hypot(point[0] - last[0], point[1] - last[1]);
    if (step < leastStep) return;
    const cost = Math.ceil(step + leastStep);
    if (weight + cost > limits.strokePoints) {
      void send(points);
      [points, weight] = [[last], 1];
    }
    const longer = [...points, point];
    show(longer, points);
    [points, weight] = [longer, weight + cost];
  }
  return {
    move,
    cancel: () => show(undefined, points),
    drop(pointer) {
      move(pointer);
      void send(points);
    },
  };
}

function underEraser(table: Table, { point, input }: BoardPointer): Found[] {
  return drawingsNear(table, point, eraserReach[input]).filter((each) => mayErase(table, each));
}

function erase(table: Table, found: readonly Found[]): unknown {
  return found.length > 0 && table.run({ type: "erase", drawings: found.map(({ id }) => id) });
}

/** Undo does not bring a drawing back, so a note is erased only from its own dialog. */
const isLoose = ({ kind }: Found): boolean => kind !== "note";

function dragEraser(table: Table, start: BoardPointer): Drag {
  const crossed = new Set<string>();
  let last = start.point;
  function move(pointer: BoardPointer): void {
    const [dx, dy] = [pointer.point[0] - last[0], pointer.point[1] - last[1]];
    const steps = Math.ceil(Math.hypot(dx, dy) / eraserReach.touch) || 1;
    for (let step = 0; step <= steps; step++) {
      const point: Point = [last[0] + (dx * step) / steps, last[1] + (dy * step) / steps];
      for (const { id } of underEraser(table, { ...pointer, point })) crossed.add(id);
    }
    last = pointer.point;
  }
  return {
    move,
    cancel() {},
    drop(pointer) {
      move(pointer);
      erase(
        table,
        drawingsHere(table).filter((each) => crossed.has(each.id) && isLoose(each)),
      );
    },
  };
}

function tap(table: Table, pointer: BoardPointer): void {
  const { point, square } = pointer;
  const pinned = noteAt(table, centreOf(square));
  if (mode.value === pen) void table.run({ type: "draw", points: [point], ...look(table) });
  else if (mode.value === label) openDialog(<LabelDialog at={point} {...look(table)} />);
  else if (mode.value === note) openDialog(<NoteDialog at={centreOf(square)} pinned={pinned} />);
  else {
    const [nearest] = underEraser(table, pointer);
    if (nearest?.kind === "note") openDialog(<NoteDialog at={point} pinned={nearest} />);
    else if (nearest) erase(table, [nearest]);
  }
}

function Controls(): JSX.Element {
  const table = useTable();
  const loose = drawingsHere(table).filter((each) => isLoose(each) && mayErase(table, each));
  const isInking = mode.value === pen || mode.value === label;
  const eraseAll = (): void =>
    confirmFirst({
      title: `Erase ${plural(loose.length, "drawing")}?`,
      consequence: `${table.isGm ? "Everyone's" : "Your"} strokes and labels leave this board, for good.`,
      action: "Erase",
      onConfirm: () => erase(table, loose),
    });
  return (
    <>
      <p class="drawing-hint">
        {mode.value.hint}{" "}
        {table.isGm && isInking && (isSecret.value ? "Only you see it." : "Players see what is not under fog.")}
      </p>
      <fieldset class="drawing-choices" aria-label="What to do">
        {[pen, label, ...(table.isGm ? [note] : []), eraser].map((each) => (
          <Button
            key={each.label}
            variant="quiet"
            icon={each.icon}
            pressed={each === mode.value}
            onClick={() => (mode.value = each)}
          >
            {each.label}
          </Button>
        ))}
      </fieldset>
      {isInking && (
        <fieldset class="drawing-choices" aria-label="Colour">
          {colourSchema.options.map((each) => (
            <Button
              key={each}
              variant="quiet"
              label={capitalised(each)}
              pressed={each === colour.value}
              onClick={() => (colour.value = each)}
            >
              <span class="swatch" data-colour={each} />
            </Button>
          ))}
        </fieldset>
      )}
      {isInking && table.isGm && (
        <Button
          variant="quiet"
          icon={isSecret.value ? EyeOff : Eye}
          label="Draw in private"
          pressed={isSecret.value}
          onClick={() => (isSecret.value = !isSecret.value)}
        />
      )}
      {mode.value === eraser && (
        <Button whyNot={loose.length === 0 ? "There is nothing for you to erase." : undefined} onClick={eraseAll}>
          {table.isGm ? "Erase all" : "Erase all mine"}
        </Button>
      )}
    </>
  );
}

export function drawTool(table: Table): BoardTool {
  return {
    id: "draw",
    Hint: Controls,
    Layer: () =>
      wet.value.length > 0 ? <Drawn drawing={{ kind: "stroke", parts: [...wet.value], ...look(table) }} /> : null,
    tap: (pointer) => tap(table, pointer),
    grab(pointer) {
      if (mode.value === pen) return dragPen(table, pointer.point);
      return mode.value === eraser ? dragEraser(table, pointer) : undefined;
    },
  };
}
