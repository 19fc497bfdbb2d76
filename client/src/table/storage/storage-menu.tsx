import { isRefusal } from "@affray/shared/refusal";
import { Download, HardDrive, Scale } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { RoomStorage } from "../../connection/room-storage.ts";
import { Button } from "../../design/button.tsx";
import { MenuItem } from "../../design/dialog.tsx";
import { openOnDemand } from "../../design/loading.tsx";
import { saveFile } from "../../design/saving.ts";
import { toast } from "../../design/toasts.tsx";
import { Banner } from "../layout/banner.tsx";
import { useTable } from "../table.ts";
import { exportTable } from "./exporting.ts";

const checkMs = 10_000;

function openStorage(): void {
  openOnDemand(
    "Storage",
    () => import("./storage-dialog.tsx"),
    (code) => <code.StorageDialog />,
  );
}

/** The GM's lines of the menu for keeping a table. */
export function StorageMenuItems(): JSX.Element {
  const table = useTable();
  async function save(): Promise<void> {
    toast("Gathering the table…");
    const refusal = await exportTable(table);
    toast(refusal?.error.message ?? "Exported. The file holds the GM's secrets, and none of the links.");
  }
  async function saveRules(): Promise<void> {
    toast("Gathering the rules…");
    const file = await table.api.exportRules();
    if (isRefusal(file)) return toast(file.error.message);
    saveFile(file, `${table.view.value.name} rules`, "json");
    toast("Saved the settings and the whole library. A new table can start from the file, on the front page.");
  }
  return (
    <>
      <MenuItem icon={Download} onClick={save}>
        Export this table
      </MenuItem>
      <MenuItem icon={Scale} onClick={saveRules}>
        Save the rules as a file
      </MenuItem>
      <MenuItem icon={HardDrive} onClick={openStorage}>
        Storage
      </MenuItem>
    </>
  );
}

/** Warns the GM of a table that is nearly full. Once put away, it comes back when another twentieth has been used. */
export function StorageBanner(): JSX.Element | null {
  const table = useTable();
  const [percent, setPercent] = useState(0);
  const [putAwayAt, setPutAwayAt] = useState(0);
  useEffect(() => {
    let checkedSeq: number | undefined;
    async function check(): Promise<void> {
      const { seq } = table.view.peek();
      if (seq === checkedSeq) return;
      const storage = await new RoomStorage(table.api).read();
      if (isRefusal(storage)) return;
      checkedSeq = seq;
      setPercent(storage.isNearlyFull ? Math.min(100, Math.floor((100 * storage.used) / storage.limit)) : 0);
      if (!storage.isNearlyFull) setPutAwayAt(0);
    }
    void check();
    const timer = setInterval(check, checkMs);
    return () => clearInterval(timer);
  }, [table]);
  if (Math.floor(percent / 5) <= Math.floor(putAwayAt / 5)) return null;
  const free = (): void => {
    setPutAwayAt(percent);
    openStorage();
  };
  return (
    <Banner icon={HardDrive} text={`This table has used ${percent}% of its storage.`}>
      <Button onClick={free}>Free some</Button>
      <Button variant="quiet" onClick={() => setPutAwayAt(percent)}>
        Later
      </Button>
    </Banner>
  );
}
