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

/** Gives the answer whose button is pressed, or nothing if the dialog is dismissed. The last is the usual one. */
export function askWhich<Answer>(
  title: string,
  question: string,
  answers: readonly { label: string; answer: Answer }[],
): Promise<Answer | undefined> {
  return new Promise((resolve) => {
    function give(answer?: Answer): void {
      closeDialog();
      resolve(answer);
    }
    openDialog(
      <Dialog title={title} onDismiss={() => give()}>
        <p>{question}</p>
        <div class="form-actions">
          {answers.map(({ label, answer }, index) => (
            <Button
              key={label}
              variant={index === answers.length - 1 ? "primary" : undefined}
              onClick={() => give(answer)}
            >
              {label}
            </Button>
          ))}
        </div>
      </Dialog>,
    );
  });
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
