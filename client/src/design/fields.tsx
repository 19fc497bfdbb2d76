import type { ComponentChildren, JSX } from "preact";
import { useId } from "preact/hooks";

export interface FieldProps {
  label: string;
  hint?: ComponentChildren;
  /** Shown in place of the hint. */
  fault?: ComponentChildren;
}

export interface ValueProps<Value> extends FieldProps {
  value: Value;
  onChange(value: Value): void;
}

interface ControlAttributes {
  id: string;
  class: string;
  "aria-describedby": string;
  "aria-invalid": boolean;
}

/** A label, a control and its hint or fault, tied together for screen readers. */
export function Field(props: FieldProps & { children(attributes: ControlAttributes): ComponentChildren }): JSX.Element {
  const { label, hint, fault, children } = props;
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      {children({ id, class: "input", "aria-describedby": `${id}-note`, "aria-invalid": Boolean(fault) })}
      <div id={`${id}-note`} class={fault ? "fault" : "muted"} aria-live="polite">
        {fault || hint}
      </div>
    </div>
  );
}

interface TextProps extends ValueProps<string> {
  placeholder?: string;
  maxLength?: number;
  required?: boolean;
}

export function TextField({ value, onChange, placeholder, maxLength, required, ...field }: TextProps): JSX.Element {
  return (
    <Field {...field}>
      {(attributes) => (
        <input
          {...attributes}
          {...{ value, placeholder, maxLength, required }}
          type="text"
          autocomplete="off"
          spellcheck={false}
          onInput={({ currentTarget }) => onChange(currentTarget.value)}
        />
      )}
    </Field>
  );
}

interface NumberProps extends ValueProps<number | undefined> {
  min?: number | undefined;
  max?: number | undefined;
  step?: number | "any";
  placeholder?: string;
}

/** An empty field is `undefined`. */
export function NumberField({ value, onChange, min, max, step, placeholder, ...field }: NumberProps): JSX.Element {
  return (
    <Field {...field}>
      {(attributes) => (
        <input
          {...attributes}
          {...{ min, max, step, placeholder }}
          type="number"
          value={value ?? ""}
          onInput={({ currentTarget }) =>
            onChange(currentTarget.value === "" ? undefined : currentTarget.valueAsNumber)
          }
        />
      )}
    </Field>
  );
}

export interface Choice<Value extends string = string> {
  value: Value;
  label: string;
}

export function SelectField<Value extends string>(
  props: ValueProps<Value> & { choices: readonly Choice<Value>[] },
): JSX.Element {
  const { value, onChange, choices, ...field } = props;
  return (
    <Field {...field}>
      {(attributes) => (
        <select
          {...attributes}
          value={value}
          onChange={({ currentTarget }) => onChange(choices[currentTarget.selectedIndex]?.value ?? value)}
        >
          {choices.map((choice) => (
            <option key={choice.value} value={choice.value}>
              {choice.label}
            </option>
          ))}
        </select>
      )}
    </Field>
  );
}

export function Checkbox({ label, hint, value, onChange }: Omit<ValueProps<boolean>, "fault">): JSX.Element {
  return (
    <label class="checkbox">
      <input type="checkbox" checked={value} onChange={({ currentTarget }) => onChange(currentTarget.checked)} />
      <span>
        {label}
        {hint && <small class="muted">{hint}</small>}
      </span>
    </label>
  );
}
