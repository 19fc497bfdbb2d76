import { type Refusal, refuse } from "@affray/shared/refusal";
import { Upload } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { importTable } from "../connection/http-api.ts";
import { Button } from "../design/button.tsx";
import { Dialog, openDialog } from "../design/dialog.tsx";
import { Field } from "../design/fields.tsx";
import { Form } from "../design/form.tsx";
import { enter, KeyField } from "./new-table.tsx";

export function ImportButton(): JSX.Element {
  return (
    <Button variant="quiet" icon={Upload} onClick={() => openDialog(<ImportDialog />)}>
      Import a table
    </Button>
  );
}

function ImportDialog(): JSX.Element {
  const [file, setFile] = useState<File>();
  const [key, setKey] = useState<string>();
  async function submit(): Promise<Refusal | undefined> {
    if (!file) return refuse("invalid", "Choose a file first.");
    const refusal = enter(await importTable(location.origin, file, key?.trim()));
    if (refusal?.error.code === "unauthorized") setKey(key ?? "");
    return refusal;
  }
  return (
    <Dialog title="Import a table">
      <Form action="Import" onSubmit={submit}>
        <Field
          label="Exported file"
          hint="It becomes a new table. Players keep their seats; send each a new link from the table's menu."
        >
          {(attributes) => (
            <input {...attributes} type="file" onChange={({ currentTarget }) => setFile(currentTarget.files?.[0])} />
          )}
        </Field>
        {key !== undefined && <KeyField value={key} onChange={setKey} />}
      </Form>
    </Dialog>
  );
}
