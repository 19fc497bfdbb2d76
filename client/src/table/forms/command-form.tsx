import type { Command } from "@affray/shared/protocol/commands";
import { isRefusal } from "@affray/shared/refusal";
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
  children: ComponentChildren;
}

/** A dialog's form for one command. After a refusal that the GM can waive, it offers the way past. */
export function CommandForm({ action, command, children }: CommandFormProps): JSX.Element {
  const table = useTable();
  const [refusal, setRefusal] = useState<unknown>();
  const remedy = isRefusal(refusal) ? remedyFor(table.member, command, refusal) : undefined;
  async function submit(): Promise<unknown> {
    const answer = await table.send(command);
    setRefusal(answer);
    return answer;
  }
  const takeRemedy = (): void => {
    closeDialog();
    if (remedy) void table.run(remedy.command);
  };
  return (
    <Form
      action={action}
      onSubmit={submit}
      onDone={closeDialog}
      buttons={remedy && <Button onClick={takeRemedy}>{remedy.label}</Button>}
    >
      {children}
    </Form>
  );
}
