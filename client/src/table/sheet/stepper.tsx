import { limits } from "@affray/shared/limits";
import { Minus, Plus } from "lucide-preact";
import type { JSX } from "preact";
import { NumberBox, useAsked } from "../../design/boxes.tsx";
import { Button } from "../../design/button.tsx";

interface StepperProps {
  label: string;
  value: number;
  min?: number;
  max?: number;
  onChange(value: number): unknown;
}

/** A number that the server holds. It shows what was asked for until the answer comes, so that clicks add up. */
export function Stepper({
  label,
  value,
  min = -limits.number,
  max = limits.number,
  onChange,
}: StepperProps): JSX.Element {
  const [shown, ask] = useAsked(value, onChange);
  return (
    <div class="stepper">
      <Button
        variant="quiet"
        icon={Minus}
        label={`Lower ${label}`}
        whyNot={shown > min ? undefined : `${label} cannot go below ${min}.`}
        onClick={() => ask(shown - 1)}
      />
      <NumberBox {...{ label, min, max }} value={shown} onCommit={ask} />
      <Button
        variant="quiet"
        icon={Plus}
        label={`Raise ${label}`}
        whyNot={shown < max ? undefined : `${label} cannot go above ${max}.`}
        onClick={() => ask(shown + 1)}
      />
    </div>
  );
}
