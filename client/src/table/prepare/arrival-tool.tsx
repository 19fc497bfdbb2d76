import { formatSquare, type Square } from "@affray/shared/board/square";
import { aimTool, type Plan } from "../actions/aim-tool.tsx";
import type { BoardTool } from "../board/board-tool.ts";
import { isPartyMember } from "../combatants/looks.ts";
import type { Table } from "../table.ts";

const caution = "The party will see all that is in sight of it.";

function arrivalTool(table: Table, deedAt: (at: Square) => Pick<Plan, "command" | "onward">): BoardTool {
  return aimTool(table, {
    id: "arrival",
    title: "Place the character",
    prompt: `Choose a square. ${caution}`,
    action: "Place here",
    planFor: ({ square: at }) => ({
      ...deedAt(at),
      summary: `At ${formatSquare(at)}. ${caution}`,
      marks: <rect class="tool-line" x={at[0]} y={at[1]} width={1} height={1} rx={0.15} />,
    }),
  });
}

/** Has the GM choose the square on which a player's new character comes in. */
export function placeArrival(table: Table, request: string): void {
  table.lookAt(undefined);
  table.tool.value = arrivalTool(table, (at) => ({ command: { type: "allow", request, at } }));
}

/** Whether a character put just anywhere on this board could show the players what the GM has prepared. */
export function needsEntrance({ board, combatants }: Table): boolean {
  const { explored, image } = board.value;
  const hasParty = combatants.value.some((each) => isPartyMember(each) && !each.hidden && each.status !== "dead");
  return explored !== undefined && (image !== undefined || combatants.value.length > 0) && !hasParty;
}

/** The square that the GM chooses for the party's first character, or nothing if the tool is put away. */
export function chooseEntrance(table: Table): Promise<Square | undefined> {
  return new Promise((resolve) => {
    const tool = arrivalTool(table, (at) => {
      const go = (): void => {
        resolve(at);
        table.tool.value = undefined;
      };
      return { onward: { label: "Place here", go } };
    });
    table.tool.value = tool;
    const stop = table.tool.subscribe((inHand) => {
      if (inHand === tool) return;
      stop();
      // An Escape that is still under way would also close any dialog that opens now.
      setTimeout(resolve);
    });
  });
}
