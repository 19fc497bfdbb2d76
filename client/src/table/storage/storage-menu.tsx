import { isRefusal, type Refusal } from "@affray/shared/refusal";
import { Download, HardDrive } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { RoomStorage } from "../../connection/room-storage.ts";
import { MenuItem, openDialog } from "../../design/dialog.tsx";
import { LateDialog } from "../../design/loading.tsx";
import { fetchCode } from "../../design/page-code.ts";
import { toast } from "../../design/toasts.tsx";
import { type Table, useTable } from "../table.ts";
import { exportTable } from "./exporting.ts";

const checkMs = 10_000;

function openStorage(): void {
  async function load(): Promise<JSX.Element | Refusal> {
    const code = await fetchCode(() => import("./storage-dialog.tsx"));
    return isRefusal(code) ? code : <code.StorageDialog />;
  }
  openDialog(<LateDialog title="Storage" load={load} />);
}

/** The GM's lines of the menu for keeping a table. */
export function StorageMenuItems(): JSX.Element {
  const table = useTable();
  async function save(): Promise<void> {
    toast("Gathering the table…");
    const refusal = await exportTable(table);
    toast(refusal?.error.message ?? "Exported. The file holds the GM's secrets, and none of the links.");
  }
  return (
    <>
      <MenuItem icon={Download} onClick={save}>
        Export this table
      </MenuItem>
      <MenuItem icon={HardDrive} onClick={openStorage}>
        Storage
      </MenuItem>
    </>
  );
}

/** Warns the GM on arriving at a table that is nearly full, and at each further twentieth that it fills. */
export function useStorageWarning(table: Table): void {
  useEffect(() => {
    if (!table.isGm) return;
    let checkedSeq: number | undefined;
    let warnedAt = 0;
    async function check(): Promise<void> {
      const { seq } = table.view.peek();
      if (seq === checkedSeq || table.status.peek() !== "live") return;
      checkedSeq = seq;
      const storage = await new RoomStorage(table.api).read();
      if (isRefusal(storage)) return;
      const percent = storage.isNearlyFull ? Math.min(100, Math.floor((100 * storage.used) / storage.limit)) : 0;
      const step = Math.floor(percent / 5);
      if (step > warnedAt)
        toast(`This table has used ${percent}% of its storage.`, { label: "Free some", accept: openStorage });
      warnedAt = step;
    }
    void check();
    const timer = setInterval(check, checkMs);
    return () => clearInterval(timer);
  }, [table]);
}
