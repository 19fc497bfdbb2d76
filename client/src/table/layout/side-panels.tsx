import { useSignalEffect } from "@preact/signals";
import type { ComponentChildren, JSX } from "preact";
import { useRef } from "preact/hooks";
import { closeAllDialogs, Dialog, openDialog } from "../../design/dialog.tsx";
import { Toasts } from "../../design/toasts.tsx";
import { ChatBox } from "../log/chat-box.tsx";
import { LogPanel } from "../log/log-panel.tsx";
import { UndoBar } from "../log/undo-bar.tsx";
import { SheetPanel } from "../sheet/sheet-panel.tsx";
import { useTable } from "../table.ts";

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

/** A drawer dims the page and its toasts, so it shows them itself. */
function Drawer({ title, children }: { title: string; children: ComponentChildren }): JSX.Element {
  return (
    <Dialog title={title} shape="bottom">
      {children}
      <Toasts />
    </Dialog>
  );
}

export function LogDrawer(): JSX.Element {
  return (
    <Drawer title="Log and chat">
      <Talk />
    </Drawer>
  );
}

export function SheetDrawer(): JSX.Element {
  const { tool } = useTable();
  const held = useRef(tool.peek());
  useSignalEffect(() => {
    if (tool.value && tool.value !== held.current) closeAllDialogs();
  });
  return (
    <Drawer title="Sheet">
      <SheetPanel />
    </Drawer>
  );
}

/** On a phone, the newest entry lies over the board and opens the log. */
export function LatestEntry(): JSX.Element | null {
  const entry = useTable().log.entries.value.at(-1);
  if (!entry) return null;
  return (
    <button type="button" class="card latest-entry" onClick={() => openDialog(<LogDrawer />)}>
      <span>
        {entry.type === "chat" && <strong class="speaker">{entry.by?.name} </strong>}
        {entry.text}
      </span>
    </button>
  );
}
