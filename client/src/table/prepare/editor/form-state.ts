import type { Gear } from "@affray/shared/forms/abilities";
import type { Fault } from "@affray/shared/forms/creature";
import type { Field, Values } from "@affray/shared/forms/fields";
import { type Refusal, refuse } from "@affray/shared/refusal";
import { createContext } from "preact";
import { useContext } from "preact/hooks";

/** What every field of a generated form needs to know of the whole. */
interface FormState {
  faults: readonly Fault[];
  /** An empty field is not scolded until the form has been sent once. */
  wasSent: boolean;
  /** The creature that the form is about, with its id if it is on the board. */
  wielder?: { id: string | undefined; sheet: unknown; isPlayers: boolean };
  /** That creature's lists as they stand in the form. */
  gear?: Gear;
  /** The table's conditions as they stand in the form, if it is about those. */
  conditions?: readonly Values[];
}

export interface ControlProps {
  field: Field;
  path: string[];
  value: unknown;
  /** With `undefined` for a field that has been emptied. */
  onChange(value: unknown): void;
}

export const FormContext = createContext<FormState>({ faults: [], wasSent: false });

/** The first fault at a path or anywhere under it. */
export function useFault(path: readonly string[], value: unknown): Fault | undefined {
  const { faults, wasSent } = useContext(FormContext);
  if (!wasSent && (value === undefined || value === "")) return undefined;
  return faults.find((fault) => path.every((step, depth) => fault.path[depth] === step));
}

/** Turns a form back, and moves to its first mistake once that has been drawn. */
export function turnBack(faults: readonly Fault[]): Refusal {
  requestAnimationFrame(() =>
    [...document.querySelectorAll("dialog")].at(-1)?.querySelector<HTMLElement>("[aria-invalid=true]")?.focus(),
  );
  return refuse(
    "invalid",
    faults.length === 1 ? "One field needs correcting." : `${faults.length} fields need correcting.`,
  );
}
