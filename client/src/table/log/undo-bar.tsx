import { Redo2, Undo2 } from "lucide-preact";
import type { JSX } from "preact";
import { Button } from "../../design/button.tsx";
import { toast } from "../../design/toasts.tsx";
import { type Table, useTable } from "../table.ts";

let lastStep: Promise<unknown> = Promise.resolve();

/** It names the entry that it means, so that two GM windows cannot take back two. */
export function stepBack(table: Table, type: "undo" | "redo"): void {
  // A quick second press means the entry before, which only the first one's answer names.
  lastStep = lastStep.then(async () => {
    const step = table.log.next.value?.[type];
    if (step) await table.run({ type, seq: step.seq });
    else toast(`There is nothing to ${type}.`);
  });
}

export function UndoBar(): JSX.Element {
  const table = useTable();
  const { undo, redo } = table.log.next.value ?? {};
  return (
    <div class="undo-bar">
      <Button
        variant="quiet"
        class="menu-item"
        icon={Undo2}
        label={undo ? `Undo: ${undo.text}` : "Undo"}
        whyNot={undo ? undefined : "There is nothing to undo."}
        onClick={() => stepBack(table, "undo")}
      >
        <span class="truncated">
          <strong>Undo</strong>
          {undo && <span class="muted">: {undo.text}</span>}
        </span>
      </Button>
      <Button
        variant="quiet"
        icon={Redo2}
        label={redo ? `Redo: ${redo.text}` : "Redo"}
        whyNot={redo ? undefined : "There is nothing to redo."}
        onClick={() => stepBack(table, "redo")}
      />
    </div>
  );
}
