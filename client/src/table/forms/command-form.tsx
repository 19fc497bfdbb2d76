import type { Command } from "@affray/shared/protocol/commands";
import { recordOf } from "@affray/shared/protocol/view";
import { isRefusal, type Refusal, refuse } from "@affray/shared/refusal";
import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { Button } from "../../design/button.tsx";
import { closeDialog } from "../../design/dialog.tsx";
import { Form } from "../../design/form.tsx";
import { remedyFor } from "../remedies.ts";
import { useTable } from "../table.ts";

interface CommandFormProps {
  action: string;
  command: Command;
  /** The label of each of the command's fields, so that a refusal names what is on the screen. */
  titles?: Record<string, string>;
  /** Why it cannot be sent as it stands. */
  whyNot?: string | undefined;
  children: ComponentChildren;
}

function inTheFormsWords({ error }: Refusal, titles: Record<string, string>): Refusal {
  const message = error.message
    .replace(/^Command \d+: /, "")
    .replace(/"(\w+)"/g, (quoted, field: string) => recordOf(titles, field) ?? quoted);
  return refuse(error.code, message);
}

/** A dialog's form for one command. After a refusal that the GM can waive, it offers the way past. */
export function CommandForm({ action, command, titles = {}, whyNot, children }: CommandFormProps): JSX.Element {
  const table = useTable();
  const [refusal, setRefusal] = useState<unknown>();
  const remedy = isRefusal(refusal) ? remedyFor(table.member, command, refusal) : undefined;
  async function submit(): Promise<unknown> {
    const answer = await table.send(command);
    setRefusal(answer);
    return isRefusal(answer) ? inTheFormsWords(answer, titles) : answer;
  }
  const takeRemedy = (): void => {
    closeDialog();
    if (remedy) void table.run(remedy.command);
  };
  return (
    <Form
      action={action}
      whyNot={whyNot}
      onSubmit={submit}
      onDone={closeDialog}
      buttons={remedy && <Button onClick={takeRemedy}>{remedy.label}</Button>}
    >
      {children}
    </Form>
  );
}
