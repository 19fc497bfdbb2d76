import { footprintAt, overlap } from "@affray/shared/board/square";
import type { Table } from "../table.ts";
import type { BoardTool } from "./board-tool.ts";

export function selectTool(table: Table): BoardTool {
  return {
    id: "select",
    tap({ square }) {
      const found = table.cast.value.find((each) => overlap(each, footprintAt(square)));
      table.selection.value = found ? [found.id] : [];
    },
  };
}
