import "../design/progress.css";
import { type Refusal, refuse } from "@affray/shared/refusal";
import { Scale, Upload } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { importTable } from "../connection/http-api.ts";
import { Button } from "../design/button.tsx";
import { Dialog, openDialog } from "../design/dialog.tsx";
import { Field } from "../design/fields.tsx";
import { Form } from "../design/form.tsx";
import { byXhr } from "../design/xhr-courier.ts";
import { enter, KeyField } from "./new-table.tsx";
import { operatorKey } from "./operator.ts";

/** Either dialog takes either file, since the server tells them apart. */
const kinds = {
  export: {
    icon: Upload,
    title: "Import a table",
    label: "Exported file",
    hint: "It becomes a new table. Players keep their seats; send each a new link from the table's menu.",
    action: "Import",
  },
  rules: {
    icon: Scale,
    title: "Start from a rules file",
    label: "Rules file",
    hint: "A GM saves one from a table's menu. Your new table gets its game, settings and library, and an empty board.",
    action: "Make the table",
  },
};

interface Props {
  kind: keyof typeof kinds;
}

export function ImportButton({ kind }: Props): JSX.Element {
  return (
    <Button variant="quiet" icon={kinds[kind].icon} onClick={() => openDialog(<ImportDialog kind={kind} />)}>
      {kinds[kind].title}
    </Button>
  );
}

function ImportDialog({ kind }: Props): JSX.Element {
  const { title, label, hint, action } = kinds[kind];
  const [file, setFile] = useState<File>();
  const [key, setKey] = useState<string>();
  const [share, setShare] = useState<number>();
  async function submit(): Promise<Refusal | undefined> {
    if (!file) return refuse("invalid", "Choose a file first.");
    setShare(0);
    const refusal = enter(
      await importTable(location.origin, file, key?.trim() ?? operatorKey(), { onProgress: setShare, courier: byXhr }),
    );
    setShare(undefined);
    if (refusal?.error.code === "unauthorized") setKey(key ?? "");
    return refusal;
  }
  return (
    <Dialog title={title}>
      <Form action={action} onSubmit={submit}>
        <Field label={label} hint={hint}>
          {(attributes) => (
            <input {...attributes} type="file" onChange={({ currentTarget }) => setFile(currentTarget.files?.[0])} />
          )}
        </Field>
        {key !== undefined && <KeyField value={key} onChange={setKey} />}
        {share !== undefined && <Progress share={share} />}
      </Form>
    </Dialog>
  );
}

/** The server checks the file as it arrives, and has the last of it still to check once all is sent. */
function Progress({ share }: { share: number }): JSX.Element {
  return (
    <div class="field">
      <p role="status">{share < 1 ? `Importing: ${Math.floor(share * 100)}%` : "Checking the rest…"}</p>
      {share < 1 ? (
        <progress class="progress" aria-label="Import" value={share} />
      ) : (
        <progress class="progress" key="checking" aria-label="Import" />
      )}
    </div>
  );
}
