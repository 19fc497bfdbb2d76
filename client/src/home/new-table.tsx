import type { CreatedRoom, NewRoom } from "@affray/shared/protocol/calls";
import { isRefusal, type Refusal, refuse } from "@affray/shared/refusal";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { createRoom } from "../connection/http-api.ts";
import { Dialog, openDialog } from "../design/dialog.tsx";
import { Field } from "../design/fields.tsx";
import { Form } from "../design/form.tsx";
import { toast } from "../design/toasts.tsx";
import { pathTo } from "./known-tables.ts";
import { operatorKey } from "./operator.ts";

const wrongKey = refuse("unauthorized", "That is not this server's key.");

/** Makes a table and goes to it, by way of the operator's key if the server asks for one. */
export async function openNewTable(room: NewRoom): Promise<void> {
  const refusal = enter(await createRoom(location.origin, room, operatorKey()));
  if (refusal?.error.code === "unauthorized") openDialog(<KeyDialog room={room} />);
  else if (refusal) toast(refusal.error.message);
}

export function enter(created: CreatedRoom | Refusal): Refusal | undefined {
  if (isRefusal(created)) return created;
  location.assign(pathTo({ room: created.id, token: created.tokens.gm }));
}

export function KeyField({ value, onChange }: { value: string; onChange(key: string): void }): JSX.Element {
  return (
    <Field
      label="Operator's key"
      hint="Whoever runs this server has it, in the link that it printed. Players need only an invite link."
    >
      {(attributes) => (
        <input
          {...attributes}
          type="password"
          required
          value={value}
          onInput={({ currentTarget }) => onChange(currentTarget.value)}
        />
      )}
    </Field>
  );
}

function KeyDialog({ room }: { room: NewRoom }): JSX.Element {
  const [key, setKey] = useState("");
  async function submit(): Promise<Refusal | undefined> {
    const refusal = enter(await createRoom(location.origin, room, key.trim()));
    return refusal?.error.code === "unauthorized" ? wrongKey : refusal;
  }
  return (
    <Dialog title="This server needs a key">
      <Form action="Make the table" onSubmit={submit}>
        <KeyField value={key} onChange={setKey} />
      </Form>
    </Dialog>
  );
}
