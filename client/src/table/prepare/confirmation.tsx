import { Button } from "../../design/button.tsx";
import { closeDialog, Dialog, openDialog } from "../../design/dialog.tsx";
import { Form } from "../../design/form.tsx";

interface Confirmation {
  title: string;
  consequence: string;
  action: string;
  onConfirm(): unknown;
}

/** For what undo cannot take back. */
export function confirmFirst({ title, consequence, action, onConfirm }: Confirmation): void {
  const cancel = <Button onClick={closeDialog}>Cancel</Button>;
  openDialog(
    <Dialog title={title}>
      <Form action={action} onSubmit={onConfirm} onDone={closeDialog} buttons={cancel}>
        <p>{consequence}</p>
      </Form>
    </Dialog>,
  );
}
