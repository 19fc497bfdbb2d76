import "../design/progress.css";
import { type Refusal, refuse } from "@affray/shared/refusal";
import { Upload } from "lucide-preact";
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
