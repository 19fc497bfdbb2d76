import { isRefusal, type Refusal } from "@affray/shared/refusal";
import { ChartBar, History, MonitorPlay } from "lucide-preact";
import type { JSX } from "preact";
import { MenuItem, openDialog } from "../../design/dialog.tsx";
import { LateDialog, openOnDemand } from "../../design/loading.tsx";
import { fetchCode } from "../../design/page-code.ts";
import { StorageMenuItems } from "../storage/storage-menu.tsx";
import { type Table, useTable } from "../table.ts";

export function openReplay(first: "Replay" | "Recap"): void {
  openOnDemand(
    first,
    () => import("../replay/replay-dialog.tsx"),
    (code) => <code.ReplayDialog first={first} />,
  );
}

function buildOverlay({ api }: Table): void {
  async function load(): Promise<JSX.Element | Refusal> {
    const [code, sharing] = await Promise.all([
      fetchCode(() => import("../../overlay/overlay-builder.tsx")),
      api.sharing(),
    ]);
    if (isRefusal(code)) return code;
    return isRefusal(sharing) ? sharing : <code.OverlayBuilder sharing={sharing} />;
  }
  openDialog(<LateDialog title="Stream overlay" load={load} />);
}

/** The menu's section for watching, streaming and keeping a fight. */
export function RecordMenu(): JSX.Element {
  const table = useTable();
  return (
    <section>
      <h3 class="eyebrow">Watch and keep</h3>
      <MenuItem icon={History} onClick={() => openReplay("Replay")}>
        Replay
      </MenuItem>
      <MenuItem icon={ChartBar} onClick={() => openReplay("Recap")}>
        Recap
      </MenuItem>
      {table.isGm && (
        <>
          <MenuItem icon={MonitorPlay} onClick={() => buildOverlay(table)}>
            Stream overlay
          </MenuItem>
          <StorageMenuItems />
        </>
      )}
    </section>
  );
}
