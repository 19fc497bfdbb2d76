import { Minus, Plus } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Button } from "../../design/button.tsx";

interface StepperProps {
  label: string;
  value: number;
  onChange(value: number): Promise<unknown>;
}

/** A number that the server holds. It shows what was asked for until the answer comes, so that clicks add up. */
export function Stepper({ label, value, onChange }: StepperProps): JSX.Element {
  const [typed, setTyped] = useState<string>();
  const [asked, setAsked] = useState<{ value: number }>();
  const shown = asked?.value ?? value;
  async function change(wanted: number): Promise<void> {
    setTyped(undefined);
    if (!Number.isInteger(wanted) || wanted === shown) return;
    const request = { value: wanted };
    setAsked(request);
    await onChange(wanted);
    setAsked((latest) => (latest === request ? undefined : latest));
  }
  return (
    <div class="stepper">
      <Button variant="quiet" icon={Minus} label={`Lower ${label}`} onClick={() => change(shown - 1)} />
      <input
        type="number"
        aria-label={label}
        value={typed ?? shown}
        onFocus={({ currentTarget }) => currentTarget.select()}
        onInput={({ currentTarget }) => setTyped(currentTarget.value)}
        onChange={({ currentTarget }) => change(currentTarget.valueAsNumber)}
      />
      <Button variant="quiet" icon={Plus} label={`Raise ${label}`} onClick={() => change(shown + 1)} />
    </div>
  );
}
