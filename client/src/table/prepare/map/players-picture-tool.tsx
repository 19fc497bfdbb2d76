import { playersPicture } from "@affray/shared/preview/players-picture";
import { computed } from "@preact/signals";
import { BoardLayers } from "../../board/board-layers.tsx";
import type { BoardTool } from "../../board/board-tool.ts";
import type { Table } from "../../table.ts";

/** It only looks, so that nothing unseen is moved by mistake. */
export function playersPictureTool(table: Table): BoardTool {
  table.lookAt(undefined);
  const moment = computed(() => playersPicture(table.knowledge.value));
  return {
    id: "players-picture",
    Scene: () => <BoardLayers ruleset={table.ruleset} {...moment.value} hasWholeMap />,
    Hint: () => <p>This is the board as the players see it.</p>,
  };
}
