import type { Point } from "@affray/shared/board/walls";
import { limits } from "@affray/shared/limits";
import type { Colour } from "@affray/shared/protocol/table-talk";
import { Trash2 } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Button } from "../../design/button.tsx";
import { closeDialog, Dialog } from "../../design/dialog.tsx";
import { Checkbox, TextField } from "../../design/fields.tsx";
import { Form } from "../../design/form.tsx";
import { LongTextField, Prose } from "../../design/long-text.tsx";
import { confirmDiscarding } from "../prepare/confirmation.tsx";
import { useTable } from "../table.ts";
import type { Found } from "./drawings-near.ts";

export function LabelDialog(label: { at: Point; colour: Colour; secret: boolean }): JSX.Element {
  const table = useTable();
  const [text, setText] = useState("");
  return (
    <Dialog title="Write on the board">
      <Form action="Write" onSubmit={() => table.send({ type: "label", text, ...label })} onDone={closeDialog}>
        <TextField label="Label" required maxLength={limits.nameLength} value={text} onChange={setText} />
      </Form>
    </Dialog>
  );
}

/** The GM writes a note, and others read it. */
export function NoteDialog({ at, pinned }: { at: Point; pinned: Found | undefined }): JSX.Element {
  const table = useTable();
  const [text, setText] = useState(pinned?.text ?? "");
  const [isShared, setShared] = useState(pinned !== undefined && !pinned.secret);
  if (!table.isGm) {
    return (
      <Dialog title="The GM's note">
        <Prose text={text} />
      </Dialog>
    );
  }
  const note = { text, secret: !isShared };
  const save = () => table.send(pinned ? { type: "editNote", note: pinned.id, ...note } : { type: "pin", at, ...note });
  const remove = async (id: string) => (await table.run({ type: "erase", drawings: [id] })) && closeDialog();
  const buttons = pinned && (
    <Button variant="danger" icon={Trash2} onClick={() => remove(pinned.id)}>
      Erase for good
    </Button>
  );
  return (
    <Dialog
      title={pinned ? "Note" : "Pin a note"}
      onDismiss={text === (pinned?.text ?? "") ? undefined : confirmDiscarding}
    >
      <Form action={pinned ? "Save" : "Pin"} onSubmit={save} onDone={closeDialog} buttons={buttons}>
        <LongTextField label="Text" required value={text} onChange={setText} />
        <Checkbox
          label="Players may read it"
          hint="Once they can see its square."
          value={isShared}
          onChange={setShared}
        />
      </Form>
    </Dialog>
  );
}
