import { limits } from "@affray/shared/limits";
import { recordOf } from "@affray/shared/protocol/view";
import { isRefusal } from "@affray/shared/refusal";
import { ImagePlus, Plus, Trash2, X } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Button } from "../../design/button.tsx";
import { closeDialog, Dialog, openDialog } from "../../design/dialog.tsx";
import { Explained } from "../../design/explained.tsx";
import { SelectField, TextField } from "../../design/fields.tsx";
import { Form } from "../../design/form.tsx";
import { LongTextField } from "../../design/long-text.tsx";
import { confirmDiscarding, confirmFirst } from "../prepare/confirmation.tsx";
import { usePicture } from "../prepare/editor/picture.ts";
import { FileButton } from "../prepare/file-picker.tsx";
import { filesOf } from "../prepare/uploading.ts";
import { type Table, useTable } from "../table.ts";
import { Handout } from "./handout.tsx";

function audienceOf({ isGm, attendance }: Table, to: string | undefined): string {
  if (to === undefined) return "Shown to everyone";
  const name = attendance.value.seats.find(({ seat }) => seat === to)?.name ?? "a player who has left";
  return `Shown only to ${isGm ? name : "you"}`;
}

export function HandoutDialog({ id }: { id: string }): JSX.Element {
  const table = useTable();
  const handout = recordOf(table.view.value.handouts, id);
  return (
    <Dialog title={handout?.title ?? "Handout"} shape={handout?.image ? "wide" : undefined}>
      {handout && <Handout {...handout} />}
      <p class="muted">
        {handout ? `${audienceOf(table, handout.to)}. It stays in Menu > Handouts.` : "The GM has taken it back."}
      </p>
    </Dialog>
  );
}

export function HandoutsDialog(): JSX.Element {
  const table = useTable();
  const handouts = Object.entries(table.view.value.handouts).reverse();
  const takeBack = (handout: string, title: string): void =>
    confirmFirst({
      title: `Take back ${title}?`,
      consequence: "It leaves everyone's handouts. Its text stays in the replay of those who saw it.",
      action: "Take back",
      onConfirm: () => table.send({ type: "removeHandout", handout }),
    });
  return (
    <Dialog title="Handouts">
      {table.isGm && (
        <Button variant="primary" icon={Plus} onClick={() => openDialog(<ShowDialog />)}>
          Show a picture or a text
        </Button>
      )}
      {handouts.length === 0 && <p class="muted">Nothing has been shown yet.</p>}
      {handouts.map(([id, { title, to }]) => (
        <div key={id} class="handout-row">
          <Button variant="quiet" class="menu-item" onClick={() => openDialog(<HandoutDialog id={id} />)}>
            <Explained name={title} text={audienceOf(table, to)} />
          </Button>
          {table.isGm && (
            <Button variant="quiet" icon={Trash2} label={`Take back ${title}`} onClick={() => takeBack(id, title)} />
          )}
        </div>
      ))}
    </Dialog>
  );
}

const everyone = "";

function ShowDialog(): JSX.Element {
  const table = useTable();
  const [title, setTitle] = useState("");
  const [text, setText] = useState("");
  const [to, setTo] = useState(everyone);
  const picture = usePicture(undefined);
  async function show(): Promise<unknown> {
    const image = await picture.settled();
    return isRefusal(image)
      ? image
      : table.send({ type: "show", title: title.trim() || undefined, text, image, to: to || undefined });
  }
  const choices = [
    { value: everyone, label: "Everyone, spectators too" },
    ...table.attendance.value.seats.map(({ seat, name }) => ({ value: seat, label: `Only ${name}` })),
  ];
  return (
    <Dialog title="Show a picture or a text" onDismiss={text === "" ? undefined : confirmDiscarding}>
      <Form action="Show" onSubmit={show} onDone={closeDialog}>
        <TextField label="Title" maxLength={limits.nameLength} value={title} onChange={setTitle} />
        <LongTextField label="Text" value={text} onChange={setText} />
        {picture.id && <Handout title="The picture" text="" image={picture.id} />}
        <div class="row">
          <FileButton
            icon={ImagePlus}
            label={picture.id ? "Change the picture" : "Choose a picture"}
            accept="image/png,image/jpeg,image/webp"
            onFile={(file, onProgress) => picture.choose(filesOf(table).uploadHandout(file, { onProgress }))}
          />
          {picture.id && (
            <Button variant="quiet" icon={X} label="Remove the picture" onClick={() => picture.choose(undefined)} />
          )}
          <p class="fault" role="status">
            {picture.fault}
          </p>
        </div>
        <SelectField label="To" value={to} choices={choices} onChange={setTo} />
      </Form>
    </Dialog>
  );
}
