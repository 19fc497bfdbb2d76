import { limits } from "@affray/shared/limits";
import { isRefusal } from "@affray/shared/refusal";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { RoomApi } from "../connection/http-api.ts";
import { TextField } from "../design/fields.tsx";
import { Form } from "../design/form.tsx";
import { Notice } from "../design/notice.tsx";
import { knownTables, pathTo, takeLink } from "./known-tables.ts";

export default function JoinPage({ room }: { room: string }): JSX.Element {
  const [link] = useState(() => takeLink("join", room));
  const [name, setName] = useState("");
  if (!link) {
    return (
      <Notice title="This invitation is cut short">
        <p>The whole link ends with # and a token. Ask your GM to send it again.</p>
      </Notice>
    );
  }
  const join = async (): Promise<unknown> => {
    const seat = await new RoomApi(link).createSeat(name);
    return isRefusal(seat) ? seat : location.replace(pathTo({ room, token: seat.token }));
  };
  const held = knownTables().filter((table) => table.room === room);
  return (
    <Notice title="You are invited to a fight">
      <Form action="Take a seat" onSubmit={join}>
        <TextField
          label="Your name"
          hint="The others at the table see it. There is no account to make."
          value={name}
          onChange={setName}
          maxLength={limits.nameLength}
          required
        />
      </Form>
      {held.length > 0 && <h2 class="eyebrow">You have been here before</h2>}
      {held.map((table) => (
        <a key={table.token} class="button" href={pathTo(table)}>
          <span class="truncated">Go back as {table.seat}</span>
        </a>
      ))}
    </Notice>
  );
}
