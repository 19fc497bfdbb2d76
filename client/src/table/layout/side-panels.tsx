import "../sheet/sheet.css";
import { useSignalEffect } from "@preact/signals";
import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { closeAllDialogs, Dialog, openDialog } from "../../design/dialog.tsx";
import { Loading, useLoaded } from "../../design/loading.tsx";
import { fetchCode } from "../../design/page-code.ts";
import { ChatBox } from "../log/chat-box.tsx";
import { LogPanel } from "../log/log-panel.tsx";
import { Speaker } from "../log/speaker.tsx";
import { UndoBar } from "../log/undo-bar.tsx";
import { useTable } from "../table.ts";

const sheetCode = () => import("../sheet/sheet-panel.tsx");

/** Fetched when it is first shown, which on a phone may be never. */
function SheetPanel(): JSX.Element {
  const [code] = useLoaded(() => fetchCode(sheetCode), []);
  return (
    <Loading of={code} waiting="Loading the sheet…">
      {(loaded) => <loaded.SheetPanel />}
    </Loading>
  );
}

function Talk(): JSX.Element {
  const { isGm, member } = useTable();
  return (
    <>
      <LogPanel />
      {isGm && <UndoBar />}
      {member.role !== "spectator" && <ChatBox />}
    </>
  );
}

export function SidePanel(): JSX.Element {
  return (
    <aside class="side" aria-label="Sheet and log">
      <SheetPanel />
      <Talk />
    </aside>
  );
}

export function LogDrawer(): JSX.Element {
  return (
    <Dialog title="Log and chat" shape="bottom">
      <Talk />
    </Dialog>
  );
}

export function SheetDrawer(): JSX.Element {
  const { tool } = useTable();
  const held = useRef(tool.peek());
  useSignalEffect(() => {
    if (tool.value && tool.value !== held.current) closeAllDialogs();
  });
  return (
    <Dialog title="Sheet" shape="bottom">
      <SheetPanel />
    </Dialog>
  );
}

/** On a phone, the newest entry lies over the board and opens the log. */
export function LatestEntry(): JSX.Element | null {
  const entry = useTable().log.entries.value.at(-1);
  if (!entry) return null;
  return (
    <button type="button" class="card latest-entry" onClick={() => openDialog(<LogDrawer />)}>
      <span>
        <Speaker entry={entry} />
        {entry.text}
      </span>
    </button>
  );
}
