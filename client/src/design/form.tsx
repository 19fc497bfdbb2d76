import { isRefusal } from "@affray/shared/refusal";
import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { Button } from "./button.tsx";
import { toast } from "./toasts.tsx";

interface FormProps {
  /** The words on its button. */
  action: string;
  /** A refusal is shown in the form, which keeps all that was typed. */
  onSubmit(): unknown;
  /** Called when the answer is not a refusal. */
  onDone?(): void;
  /** Why it cannot be sent now. */
  whyNot?: string | undefined;
  /** More buttons, ahead of its own. */
  buttons?: ComponentChildren;
  children?: ComponentChildren;
}

export function Form({ action, onSubmit, onDone, whyNot, buttons, children }: FormProps): JSX.Element {
  const [isBusy, setBusy] = useState(false);
  const [fault, setFault] = useState<string>();
  async function submit(event: Event): Promise<void> {
    event.preventDefault();
    if (isBusy || whyNot) return;
    setBusy(true);
    const answer = await onSubmit();
    setBusy(false);
    setFault(isRefusal(answer) ? answer.error.message : undefined);
    // A dialog that was closed during the wait cannot show a refusal, and must not close the next one.
    const isOnPage = event.target instanceof Node && event.target.isConnected;
    if (isRefusal(answer) && !isOnPage) toast(answer.error.message);
    if (!isRefusal(answer) && isOnPage) onDone?.();
  }
  return (
    <form class="stack" aria-busy={isBusy} onSubmit={submit}>
      {children}
      <div class="form-foot stack">
        {fault && (
          <p class="fault" role="alert">
            {fault}
          </p>
        )}
        {whyNot && <p class="muted">{whyNot}</p>}
        <div class="form-actions">
          {buttons}
          <Button variant="primary" submit whyNot={whyNot}>
            {action}
          </Button>
        </div>
      </div>
    </form>
  );
}
