import { limits } from "@affray/shared/limits";
import type { CreatedSeat } from "@affray/shared/protocol/calls";
import { isRefusal, type Refusal } from "@affray/shared/refusal";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Button } from "../../design/button.tsx";
import { TextField } from "../../design/fields.tsx";
import { SecretLink } from "../../design/secret-link.tsx";
import { useTable } from "../table.ts";

/** Makes a seat on the GM's side. */
export function NewHelperSeat(): JSX.Element {
  const table = useTable();
  const [name, setName] = useState("");
  const [answer, setAnswer] = useState<CreatedSeat | Refusal>();
  async function create(event: Event): Promise<void> {
    event.preventDefault();
    if (!name) return;
    setName("");
    const seat = await table.api.createHelperSeat(name);
    setAnswer(seat);
    if (isRefusal(seat)) setName(name);
  }

  return (
    <details>
      <summary>Add a helper on your side</summary>
      <form class="stack" onSubmit={create}>
        <TextField
          label="Helper's name"
          hint="A co-GM or a bot. It plays the monsters that you give it, and their numbers stay closed to the players."
          fault={isRefusal(answer) ? answer.error.message : undefined}
          maxLength={limits.nameLength}
          required
          value={name}
          onChange={setName}
        />
        <div class="row">
          <Button submit>Make the seat</Button>
        </div>
        {answer && !isRefusal(answer) && (
          <SecretLink label={`Link for ${answer.name}`} link={answer.link} hint="It is shown only now." />
        )}
      </form>
    </details>
  );
}
