import type { JSX } from "preact";
import { Dialog, openDialog } from "../../design/dialog.tsx";
import { dismissToast } from "../../design/toasts.tsx";
import { stepBack } from "../log/undo-bar.tsx";
import { type Table, useTable } from "../table.ts";

const keys = [
  { key: "Arrows", does: "Move the cursor on the board" },
  { key: "N", does: "Go to the next combatant; with Shift, the one before" },
  { key: "Enter", does: "Choose the square under the cursor" },
  { key: "Space", does: "Pick up or put down, as a drag does" },
  { key: "+ −", does: "Zoom" },
  { key: "Esc", does: "Put the tool away, or clear the selection" },
  { key: "Shift", does: "While aiming an area: the square, and not whoever is on it" },
  { key: "Shift", does: "With a click, Enter or a drag: select many", isGms: true },
  { key: "Ctrl+Z", does: "Undo; with Shift, redo", isGms: true },
];

export function KeysDialog(): JSX.Element {
  const { isGm } = useTable();
  return (
    <Dialog title="Keyboard">
      <dl class="keys">
        {keys
          .filter(({ isGms }) => isGm || !isGms)
          .map(({ key, does }) => (
            <div key={does}>
              <dt>
                <kbd>{key}</kbd>
              </dt>
              <dd>{does}</dd>
            </div>
          ))}
      </dl>
    </Dialog>
  );
}

/** Returns a function that stops the listening. */
export function listenForShortcuts(table: Table): () => void {
  function onKey(event: KeyboardEvent): void {
    const { target, key, ctrlKey, metaKey, shiftKey } = event;
    if (target instanceof Element && target.closest("dialog, textarea, select, input:not([type=checkbox])")) return;
    if (key === "Escape") {
      dismissToast();
      if (table.tool.value) table.tool.value = undefined;
      else table.selection.value = [];
    } else if (key === "?") openDialog(<KeysDialog />);
    else if (table.isGm && (ctrlKey || metaKey) && /^[zy]$/i.test(key)) {
      event.preventDefault();
      stepBack(table, shiftKey || key.toLowerCase() === "y" ? "redo" : "undo");
    }
  }
  addEventListener("keydown", onKey);
  return () => removeEventListener("keydown", onKey);
}
