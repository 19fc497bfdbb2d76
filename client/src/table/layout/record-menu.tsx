import { isRefusal, type Refusal } from "@affray/shared/refusal";
import { ChartBar, Download, History, MonitorPlay } from "lucide-preact";
import type { JSX } from "preact";
import { MenuItem, openDialog } from "../../design/dialog.tsx";
import { LateDialog } from "../../design/loading.tsx";
import { fetchCode } from "../../design/page-code.ts";
import { saveFile } from "../../design/saving.ts";
import { toast } from "../../design/toasts.tsx";
import { type Table, useTable } from "../table.ts";

export function openChronicle(first: "Replay" | "Recap"): void {
  async function load(): Promise<JSX.Element | Refusal> {
    const code = await fetchCode(() => import("../replay/chronicle-dialog.tsx"));
    return isRefusal(code) ? code : <code.ChronicleDialog first={first} />;
  }
  openDialog(<LateDialog title={first} load={load} />);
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

async function exportTable({ api, view }: Table): Promise<void> {
  toast("Gathering the table…");
  const file = await api.exportTable();
  if (isRefusal(file)) return toast(file.error.message);
  saveFile(file, view.value.name, "affray");
  toast("Exported. The file holds the GM's secrets, and none of the links.");
}

/** The menu's section for watching, streaming and keeping a fight. */
export function RecordMenu(): JSX.Element {
  const table = useTable();
  return (
    <section>
      <h3 class="eyebrow">Watch and keep</h3>
      <MenuItem icon={History} onClick={() => openChronicle("Replay")}>
        Replay
      </MenuItem>
      <MenuItem icon={ChartBar} onClick={() => openChronicle("Recap")}>
        Recap
      </MenuItem>
      {table.isGm && (
        <>
          <MenuItem icon={MonitorPlay} onClick={() => buildOverlay(table)}>
            Stream overlay
          </MenuItem>
          <MenuItem icon={Download} onClick={() => exportTable(table)}>
            Export this table
          </MenuItem>
        </>
      )}
    </section>
  );
}
