import type { Signal } from "@preact/signals";
import type { LucideIcon } from "lucide-preact";
import type { JSX } from "preact";
import { Button } from "../../../design/button.tsx";

export interface Mode {
  label: string;
  icon: LucideIcon;
}

interface ModesProps<Chosen extends Mode> {
  label: string;
  modes: readonly Chosen[];
  chosen: Signal<Chosen>;
}

/** A row of buttons, one of which is pressed. */
export function Modes<Chosen extends Mode>({ label, modes, chosen }: ModesProps<Chosen>): JSX.Element {
  return (
    <fieldset class="prepare-modes" aria-label={label}>
      {modes.map((mode) => (
        <Button
          key={mode.label}
          variant="quiet"
          icon={mode.icon}
          pressed={mode === chosen.value}
          onClick={() => {
            chosen.value = mode;
          }}
        >
          {mode.label}
        </Button>
      ))}
    </fieldset>
  );
}
