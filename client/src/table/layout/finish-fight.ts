import { toast } from "../../design/toasts.tsx";
import type { Table } from "../table.ts";
import { openReplay } from "./record-menu.tsx";

export async function finishFight(table: Table): Promise<void> {
  const entry = await table.run({ type: "finish" });
  if (entry) toast("The fight is over.", { label: "See the recap", accept: () => openReplay("Recap") });
}
