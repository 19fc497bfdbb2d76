import { recordOf } from "@affray/shared/protocol/view";
import { capitalised } from "@affray/shared/wording";
import { Redo2, Undo2 } from "lucide-preact";
import type { JSX } from "preact";
import { Button } from "../../design/button.tsx";
import { toast } from "../../design/toasts.tsx";
import { type Table, useTable } from "../table.ts";

let lastStep: Promise<unknown> = Promise.resolve();

/** Where a step happened, if that is not the scene on this window's board. */
function elsewhere(table: Table, scene: string | undefined): string | undefined {
  if (scene === undefined || scene === table.scene.value) return undefined;
  return recordOf(table.view.value.scenes, scene)?.name ?? "another scene";
}

/** It names the entry that it means, so that two GM windows cannot take back two. */
export function stepBack(table: Table, type: "undo" | "redo"): void {
  // A quick second press means the entry before, which only the first one's answer names.
  lastStep = lastStep.then(async () => {
    const step = table.log.next.value?.[type];
    if (!step) return toast(`There is nothing to ${type}.`);
    const accept = (): Promise<unknown> => table.run({ type, seq: step.seq });
    const place = elsewhere(table, step.scene);
    if (place === undefined) return accept();
    toast(`The step to ${type} is in ${place}: ${step.text}`, { label: `${capitalised(type)} it there`, accept });
  });
}

export function UndoBar(): JSX.Element {
  const table = useTable();
  const { undo, redo } = table.log.next.value ?? {};
  const place = elsewhere(table, undo?.scene);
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
          <strong>{place ? `Undo in ${place}` : "Undo"}</strong>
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
