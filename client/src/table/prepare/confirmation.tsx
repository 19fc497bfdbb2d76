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

/** For dismissing a form that holds changes. It closes both its own dialog and the form's. */
export function confirmDiscarding(): void {
  const discard = (): void => {
    closeDialog();
    closeDialog();
  };
  openDialog(
    <Dialog title="Discard your changes?">
      <p>What you have typed has not been saved.</p>
      <div class="form-actions">
        <Button onClick={closeDialog}>Cancel</Button>
        <Button variant="primary" onClick={discard}>
          Discard
        </Button>
      </div>
    </Dialog>,
  );
}
