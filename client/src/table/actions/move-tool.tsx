import { footprintAt, formatSquare, isOnBoard, type Square } from "@affray/shared/board/square";
import { previewMove } from "@affray/shared/preview/rehearsal";
import { recordOf } from "@affray/shared/protocol/view";
import { plural } from "@affray/shared/wording";
import { Caption } from "../board/caption.tsx";
import { nameOfCloud } from "../board/cloud-layer.tsx";
import { edgePath, trailPath } from "../board/outlines.ts";
import type { Seen, Table } from "../table.ts";
import { type AimTool, aimTool, type Plan, plainPlan } from "./aim-tool.tsx";

/** `free` is the squares that an ability lets it walk, in place of its own movement. */
export function planMove(table: Table, actor: string, to: Square, free?: number): Plan | undefined {
  const { combatants, areas } = table.view.value;
  const mover = recordOf(combatants, actor);
  if (!mover || String(mover.at) === String(to) || !isOnBoard(footprintAt(to), table.board.value)) return undefined;
  const { path, cost, left, clouds, provokes, refusal } = previewMove(table.knowledge.value, actor, to, free);
  const entered = clouds.flatMap((id) => recordOf(areas, id) ?? []);
  const facts = [
    plural(cost, "square"),
    left !== null && `${left} left`,
    entered.length > 0 && `enters ${entered.map(nameOfCloud).join(" and ")}`,
    provokes.length > 0 && `${provokes.map((id) => recordOf(combatants, id)?.name).join(" and ")} may react`,
  ];
  const { size } = mover;
  const marks = (
    <>
      <path class="warning-line" d={entered.map(({ squares }) => edgePath(squares)).join("")} />
      <path
        class="tool-line"
        d={trailPath([mover.at, ...path])}
        transform={`translate(${(size - 1) / 2} ${(size - 1) / 2})`}
      />
      <rect class="tool-line landing" x={to[0] + 0.1} y={to[1] + 0.1} width={size - 0.2} height={size - 0.2} rx={0.4} />
      <Caption at={[to[0] + size / 2, to[1] + size / 2]} class="large">
        {refusal ? "✕" : cost}
      </Caption>
    </>
  );
  const command = { type: "move", actor, ...(path.length > 0 ? { path } : { to }) };
  return { command, refusal, summary: facts.filter(Boolean).join(", "), marks };
}

export function moveTool(table: Table, { id, name }: Seen): AimTool {
  return aimTool(table, {
    id: "move",
    title: `Move ${name}`,
    prompt: "Choose a square.",
    action: "Move here",
    planFor: ({ square }) => planMove(table, id, square),
  });
}

export function carefulStepTool(table: Table, { id, name, at, size }: Seen): AimTool {
  return aimTool(table, {
    id: "careful step",
    title: `${name} steps carefully`,
    prompt: "Choose a square next to it.",
    action: "Step here",
    planFor({ square: to }) {
      const command = { type: "move", actor: id, to, careful: true };
      return String(to) === String(at) ? undefined : plainPlan(table, command, "Nobody can react", to, size);
    },
  });
}

/** The GM's teleport, for one combatant or many. */
export function planShift(table: Table, movers: readonly Seen[], by: Square): Plan | undefined {
  const [first, second] = movers;
  if (!first || (by[0] === 0 && by[1] === 0)) return undefined;
  const landingOf = ({ at }: Seen): Square => [at[0] + by[0], at[1] + by[1]];
  const command = second
    ? { type: "shift", targets: movers.map(({ id }) => id), by }
    : { type: "place", target: first.id, at: landingOf(first) };
  const marks = movers.map((mover) => {
    const [x, y] = landingOf(mover);
    return (
      <rect key={mover.id} class="tool-line landing" x={x} y={y} width={mover.size} height={mover.size} rx={0.3} />
    );
  });
  return { ...plainPlan(table, command, `${first.name} to ${formatSquare(landingOf(first))}`, first.at), marks };
}

export function placeTool(table: Table): AimTool {
  return aimTool(table, {
    id: "place",
    title: "Place",
    prompt: "Choose a square. Walls and movement do not count.",
    action: "Place here",
    planFor({ square: [x, y] }) {
      const movers = table.selected.value;
      return movers[0] && planShift(table, movers, [x - movers[0].at[0], y - movers[0].at[1]]);
    },
  });
}
