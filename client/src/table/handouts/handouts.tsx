import { recordOf } from "@affray/shared/protocol/view";
import { openOnDemand } from "../../design/loading.tsx";
import type { Table } from "../table.ts";

const dialogs = () => import("./handout-dialogs.tsx");

export const openHandouts = (): void => openOnDemand("Handouts", dialogs, (code) => <code.HandoutsDialog />);

/** What the GM shows opens by itself. Of several that come at once, as after a lost connection, the last does. */
export function openNewHandouts({ view, isGm }: Table): void {
  let known = view.peek().handouts;
  view.subscribe(({ handouts }) => {
    const id = Object.keys(handouts).findLast((each) => !recordOf(known, each));
    known = handouts;
    if (id !== undefined && !isGm) openOnDemand("Handout", dialogs, (code) => <code.HandoutDialog id={id} />);
  });
}
