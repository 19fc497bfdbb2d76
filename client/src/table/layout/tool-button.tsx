import type { LucideIcon } from "lucide-preact";
import type { JSX } from "preact";
import { Button } from "../../design/button.tsx";
import type { BoardTool } from "../board/board-tool.ts";
import { type Table, useTable } from "../table.ts";

/** Takes a tool in hand, or puts it away. */
export function ToolButton(props: {
  id: string;
  icon: LucideIcon;
  label: string;
  tool(table: Table): BoardTool;
}): JSX.Element {
  const { id, tool, ...look } = props;
  const table = useTable();
  const isInHand = table.tool.value?.id === id;
  return (
    <Button
      variant="quiet"
      {...look}
      pressed={isInHand}
      onClick={() => (table.tool.value = isInHand ? undefined : tool(table))}
    />
  );
}
