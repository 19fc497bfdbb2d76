import type { CreatedRoom, NewRoom } from "@affray/shared/protocol/calls";
import { isRefusal, type Refusal, refuse } from "@affray/shared/refusal";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { createRoom, RoomApi } from "../connection/http-api.ts";
import { Dialog, openDialog } from "../design/dialog.tsx";
import { Field } from "../design/fields.tsx";
import { Form } from "../design/form.tsx";
import { tabMemory } from "../design/storage.ts";
import { toast } from "../design/toasts.tsx";
import { autoplayKey, pathTo } from "./known-tables.ts";
import { operatorKey } from "./operator.ts";

const wrongKey = refuse("unauthorized", "That is not this server's key.");

/** Makes a table and goes to it, by way of the operator's key if the server asks for one. */
export async function openNewTable(room: NewRoom, isAlone = false): Promise<void> {
  const refusal = enter(await createRoom(location.origin, room, operatorKey()), isAlone);
  if (refusal?.error.code === "unauthorized") openDialog(<KeyDialog room={room} isAlone={isAlone} />);
  else if (refusal) toast(refusal.error.message);
}

/** For someone who `isAlone`, the fight starts at once and the table plays the foes. */
export function enter(created: CreatedRoom | Refusal, isAlone = false): Refusal | undefined {
  if (isRefusal(created)) return created;
  const link = { origin: location.origin, room: created.id, token: created.tokens.gm };
  if (isAlone) tabMemory.set(autoplayKey(new RoomApi(link).url), "start");
  location.assign(pathTo(link));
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

function KeyDialog({ room, isAlone }: { room: NewRoom; isAlone: boolean }): JSX.Element {
  const [key, setKey] = useState("");
  async function submit(): Promise<Refusal | undefined> {
    const refusal = enter(await createRoom(location.origin, room, key.trim()), isAlone);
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
