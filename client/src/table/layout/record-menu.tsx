import { isRefusal } from "@affray/shared/refusal";
import { ChartBar, Download, History, MonitorPlay } from "lucide-preact";
import type { JSX } from "preact";
import { MenuItem, openDialog } from "../../design/dialog.tsx";
import { saveFile } from "../../design/saving.ts";
import { toast } from "../../design/toasts.tsx";
import { type Table, useTable } from "../table.ts";

export async function openChronicle(first: "Replay" | "Recap"): Promise<void> {
  const { ChronicleDialog } = await import("../replay/chronicle-dialog.tsx");
  openDialog(<ChronicleDialog first={first} />);
}

async function buildOverlay({ api }: Table): Promise<void> {
  const [{ OverlayBuilder }, sharing] = await Promise.all([import("../../overlay/overlay-builder.tsx"), api.sharing()]);
  if (isRefusal(sharing)) toast(sharing.error.message);
  else openDialog(<OverlayBuilder sharing={sharing} />);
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
