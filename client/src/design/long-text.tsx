import "./long-text.css";
import { limits } from "@affray/shared/limits";
import type { JSX } from "preact";
import { Field, type ValueProps } from "./fields.tsx";

export function LongTextField({
  value,
  onChange,
  required,
  ...field
}: ValueProps<string> & { required?: boolean }): JSX.Element {
  return (
    <Field {...field}>
      {(attributes) => (
        <textarea
          {...attributes}
          {...{ value, required }}
          rows={5}
          maxLength={limits.noteLength}
          onInput={({ currentTarget }) => onChange(currentTarget.value)}
        />
      )}
    </Field>
  );
}

/** A user's own text, with its line breaks. */
export function Prose({ text }: { text: string }): JSX.Element {
  return <p class="prose">{text}</p>;
}
