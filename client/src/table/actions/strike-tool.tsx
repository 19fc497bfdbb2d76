import { regionWhere } from "@affray/shared/board/region";
import { footprintAt, formatSquare, gap, isOnBoard, type Square } from "@affray/shared/board/square";
import { previewStrike, type StrikeCommand, type WeaponPreview } from "@affray/shared/preview/rehearsal";
import type { Item } from "@affray/shared/protocol/gear";
import { plural, signed } from "@affray/shared/wording";
import { signal } from "@preact/signals";
import { Minus, Plus } from "lucide-preact";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { Button } from "../../design/button.tsx";
import { Checkbox } from "../../design/fields.tsx";
import type { BoardPointer } from "../board/board-tool.ts";
import { Caption } from "../board/caption.tsx";
import { edgePath, regionPath, trailPath } from "../board/outlines.ts";
import { type Seen, type Table, useTable } from "../table.ts";
import { type AimTool, aimTool, type Plan, plainPlan } from "./aim-tool.tsx";
import { wakeOdds } from "./odds.ts";
import { OddsCard } from "./odds-card.tsx";
import { nearestFirst, targetAt, tokenOf } from "./targets.ts";

const mostModifier = 20;

/** What is `kindly` meant warns of no ally that it catches. */
export function planStrike(table: Table, command: StrikeCommand, aim: string, kindly = false): Plan {
  const { line, rings, caught, cover, refusal } = previewStrike(table.knowledge.value, table.onScene(command));
  const victims = table.combatants.value.flatMap((combatant) => {
    const found = caught.find(({ id }) => id === combatant.id);
    return found ? [{ ...combatant, isAlly: found.ally && !kindly, ...tokenOf(table, combatant) }] : [];
  });
  const allies = victims.filter(({ isAlly }) => isAlly);
  const summary = [
    aim,
    cover && `in cover behind ${cover}`,
    rings.length > 0 && `catches ${victims.length === 0 ? "nobody" : victims.length}`,
    allies.length > 0 && `${plural(allies.length, "ally", "allies")} in the way`,
  ];
  const marks = (
    <>
      {rings.map(({ label, squares }, index) => (
        <g key={label} class={index === 0 ? "ring" : "ring outer"}>
          <path class="ring-body" d={regionPath(squares)} />
          <path class="ring-halo" d={edgePath(squares)} />
          <path class="ring-edge" d={edgePath(squares)} />
          {squares[0] && <Caption at={[(squares[0][1] + squares[0][2] + 1) / 2, squares[0][0]]}>{label}</Caption>}
        </g>
      ))}
      {line && <path class="tool-line" d={trailPath([line.from, line.to])} />}
      {line && cover && <Caption at={[line.to[0] + 0.5, line.to[1] - 0.25]}>Cover</Caption>}
      {victims.map(({ id, centre: [x, y], radius, isAlly }) => (
        <g key={id}>
          <path class={kindly ? "tool-line" : "warning-line"} d={ringAround(x, y, radius * 1.2)} />
          {isAlly && (
            <Caption at={[x, y - radius - 0.1]} class="alarm">
              Ally
            </Caption>
          )}
        </g>
      ))}
    </>
  );
  const details = !refusal && victims.length > 0 && <OddsCard command={command} victims={victims} />;
  return { command, refusal, summary: summary.filter(Boolean).join(", "), marks, details };
}

/** A combatant if one is there. Shift aims an area at the square under it. */
export function aimOf(table: Table, pointer: BoardPointer, hasArea: boolean, attacker?: Seen) {
  const { square, shift } = pointer;
  const target = shift && hasArea ? undefined : targetAt(table, pointer, attacker);
  if (target) return { name: target.name, fields: { target: target.id } };
  const isAimable = hasArea && isOnBoard(footprintAt(square), table.board.value);
  return isAimable ? { name: formatSquare(square), fields: { at: square } } : undefined;
}

export function RangeLine({ from, range }: { from: Seen; range: number }): JSX.Element {
  const { board, settings } = useTable();
  const { width, height } = board.value;
  const { diagonals } = settings.value;
  const path = useMemo(() => {
    const whole = { left: 0, top: 0, right: width - 1, bottom: height - 1 };
    return edgePath(regionWhere(whole, (square) => gap(from, footprintAt(square), diagonals) <= range));
  }, [from, range, width, height, diagonals]);
  return <path class="range-line" d={path} />;
}

export function attackTool(table: Table, actor: Seen, weapon: WeaponPreview & { name: string }): AimTool {
  const [modifier, nonlethal] = [signal(0), signal(false)];
  const adjust = (by: number): void => {
    modifier.value = Math.max(-mostModifier, Math.min(mostModifier, modifier.value + by));
  };
  wakeOdds();
  return aimTool(table, {
    id: `attack ${weapon.id}`,
    title: weapon.name,
    prompt: `Choose ${weapon.aimsAtSquare ? "a square or " : ""}a target within ${weapon.range}.`,
    action: "Attack",
    suggest: () => nearestFirst(table, actor, "foes"),
    Layer: () => <RangeLine from={actor} range={weapon.range} />,
    Options: () => (
      <div class="row">
        <div class="stepper">
          <Button variant="quiet" icon={Minus} label="Lower the bonus" onClick={() => adjust(-1)} />
          <output>
            <small>Bonus</small> {signed(modifier.value)}
          </output>
          <Button variant="quiet" icon={Plus} label="Raise the bonus" onClick={() => adjust(1)} />
        </div>
        {table.ruleset.allowsNonlethal && (
          <Checkbox label="Nonlethal" value={nonlethal.value} onChange={(value) => (nonlethal.value = value)} />
        )}
      </div>
    ),
    planFor(pointer) {
      const aim = aimOf(table, pointer, weapon.aimsAtSquare, actor);
      const options = {
        ...(modifier.value !== 0 && { modifier: modifier.value }),
        ...(nonlethal.value && { nonlethal: true }),
      };
      const command = { type: "attack", actor: actor.id, weapon: weapon.id, ...options } as const;
      return aim && planStrike(table, { ...command, ...aim.fields }, `At ${aim.name}`);
    },
  });
}

/** The GM's damage. A cone or a line takes two squares: where it starts, and then where it points. */
export function damageTool(table: Table, profile: string, shapes: readonly string[], from?: Square): AimTool {
  wakeOdds();
  const needsStart = !from && shapes.some((kind) => kind !== "burst");
  const tool = aimTool(table, {
    id: "damage",
    title: profile,
    prompt: needsStart ? "Choose where it starts." : `Choose ${shapes.length > 0 ? "a square or " : ""}a target.`,
    action: "Deal damage",
    planFor(pointer) {
      const aim = needsStart ? undefined : aimOf(table, pointer, shapes.length > 0);
      return (
        aim && planStrike(table, { type: "damage", profile, ...aim.fields, ...(from && { from }) }, `At ${aim.name}`)
      );
    },
  });
  const start = ({ square }: BoardPointer): void => {
    table.tool.value = damageTool(table, profile, shapes, square);
  };
  return needsStart ? { ...tool, tap: start } : tool;
}

export function itemTool(table: Table, actor: Seen, item: Item): AimTool {
  return aimTool(table, {
    id: `item ${item.id}`,
    title: item.name,
    prompt: `Choose whom to heal, within ${item.range}.`,
    action: "Heal",
    suggest: () => nearestFirst(table, actor, "friends"),
    Layer: () => <RangeLine from={actor} range={item.range} />,
    planFor(pointer) {
      const target = targetAt(table, pointer);
      if (!target) return undefined;
      const command = { type: "heal", actor: actor.id, item: item.id, target: target.id };
      const {
        centre: [x, y],
        radius,
      } = tokenOf(table, target);
      return plainPlan(table, command, `Heals ${target.name} for ${item.amount}`, [x - radius, y - radius], 2 * radius);
    },
  });
}

/** Open at the foot, where the token's name is. */
function ringAround(x: number, y: number, radius: number): string {
  const [across, down] = [0.87 * radius, 0.49 * radius];
  return `M${x - across} ${y + down}A${radius} ${radius} 0 1 1 ${x + across} ${y + down}`;
}
