import { formatSquare } from "@affray/shared/board/square";
import { aimTool } from "../actions/aim-tool.tsx";
import type { Table } from "../table.ts";

/** Has the GM choose the square on which a player's new character comes in. */
export function placeArrival(table: Table, request: string): void {
  table.lookAt(undefined);
  table.tool.value = aimTool(table, {
    id: "arrival",
    title: "Place the character",
    prompt: "Choose a square. The party will see all that is in sight of it.",
    action: "Place here",
    planFor: ({ square: at }) => ({
      command: { type: "allow", request, at },
      summary: `At ${formatSquare(at)}. The party will see all that is in sight of it.`,
      marks: <rect class="tool-line" x={at[0]} y={at[1]} width={1} height={1} rx={0.15} />,
    }),
  });
}
