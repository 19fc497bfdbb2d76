import type { Square } from "@affray/shared/board/square";
import type { Point } from "@affray/shared/board/walls";
import { predictState } from "@affray/shared/preview/predicted-table";
import { rehearseOn } from "@affray/shared/preview/rehearsal";
import type { Command } from "@affray/shared/protocol/commands";
import type { Refusal } from "@affray/shared/refusal";
import { computed, signal } from "@preact/signals";
import { Crosshair } from "lucide-preact";
import type { ComponentChildren, ComponentType, JSX } from "preact";
import { Button } from "../../design/button.tsx";
import type { BoardPointer, BoardTool } from "../board/board-tool.ts";
import { remedyFor } from "../remedies.ts";
import type { Table } from "../table.ts";

/** What a square would come to. */
export interface Plan {
  /** It may be left out where there is `onward`. */
  command?: Command;
  refusal?: Refusal | undefined;
  summary: string;
  /** Drawn on the board. */
  marks?: ComponentChildren;
  /** Shown with the summary. */
  details?: ComponentChildren;
  /** For one of several choices: takes the place of sending the command. */
  onward?: { label: string; go(): void };
}

interface Aiming {
  id: string;
  title: string;
  prompt: string;
  /** The words on the button that sends it. A mouse has no such button, since it would aim elsewhere on the way. */
  action: string;
  /** Runs again whenever a signal that it reads changes. */
  planFor(pointer: BoardPointer): Plan | undefined;
  /** Likely aims, best first. A button steps through them, since a phone shows only part of the board. */
  suggest?(): Point[];
  Options?: ComponentType;
  /** Drawn before anything is aimed at. */
  Layer?: ComponentType;
}

export interface AimTool extends BoardTool {
  hover(pointer: BoardPointer): void;
}

/** A plan with nothing to draw but its square. The command must be in `actionRegistryOf`. */
export function plainPlan(table: Table, command: Command, summary: string, [x, y]: Square, size = 1): Plan {
  const knowledge = table.knowledge.value;
  const refusal = rehearseOn(predictState(knowledge), knowledge, table.onScene(command));
  const marks = <rect class="tool-line" x={x} y={y} width={size} height={size} rx={0.15} />;
  return { command, summary, refusal, marks };
}

/** Choose a square, see what would happen, commit. A finger cannot hover, so its first tap only previews. */
export function aimTool(
  table: Table,
  { id, title, prompt, action, planFor, suggest, Options, Layer }: Aiming,
): AimTool {
  const aim = signal<BoardPointer | undefined>(undefined);
  const plan = computed(() => aim.value && planFor(aim.value));
  // Riders share their vehicle's squares.
  const spotOf = ({ square, point, shift }: BoardPointer): string =>
    [square, shift, table.combatantAt(square, point)?.id].join();
  const isAimedAt = (pointer: BoardPointer): boolean =>
    aim.value !== undefined && spotOf(aim.value) === spotOf(pointer);

  async function commit(command: Command | undefined): Promise<void> {
    const { onward } = plan.value ?? {};
    if (onward) return onward.go();
    if (!command) return;
    // Put away at once, so that a second click cannot send it twice.
    table.tool.value = undefined;
    if (!(await table.run(command))) table.tool.value ??= tool;
  }

  function aimAtNext(): void {
    const pointers = (suggest?.() ?? []).map(
      ([x, y]): BoardPointer => ({
        square: [Math.floor(x), Math.floor(y)],
        point: [x, y],
        shift: false,
        input: "touch",
      }),
    );
    const next = pointers[(pointers.findIndex(isAimedAt) + 1) % pointers.length];
    if (!next) return;
    aim.value = next;
    table.cursor.value = next.square;
  }

  function Hint(): JSX.Element {
    const { command, refusal, summary = prompt, details, onward } = plan.value ?? {};
    const remedy = command && refusal && remedyFor(table.member, command, refusal);
    return (
      <>
        {details}
        <p class="aim-words" role="status">
          <strong class="truncated">{title}</strong>
          <span class={refusal ? "fault" : "muted"}>{refusal?.error.message ?? summary}</span>
        </p>
        {suggest && (
          <Button icon={Crosshair} onClick={aimAtNext}>
            Next target
          </Button>
        )}
        {Options && <Options />}
        {plan.value && aim.value?.input !== "mouse" && (
          <Button variant="primary" class="aim-action" onClick={() => commit(remedy?.command ?? command)}>
            {onward?.label ?? remedy?.label ?? action}
          </Button>
        )}
      </>
    );
  }

  const tool: AimTool = {
    id,
    isForOneTurn: true,
    Hint,
    Layer: () => (
      <g class={plan.value?.refusal ? "plan refused" : "plan"}>
        {Layer && <Layer />}
        {plan.value?.marks}
      </g>
    ),
    hover(pointer) {
      if (!isAimedAt(pointer)) aim.value = pointer;
    },
    tap(pointer) {
      const isSure = pointer.input === "mouse" || isAimedAt(pointer);
      aim.value = pointer;
      if (isSure) void commit(plan.value?.command);
      else table.cursor.value = pointer.square;
    },
  };
  return tool;
}
