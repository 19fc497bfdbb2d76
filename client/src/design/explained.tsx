import type { ComponentChildren, JSX } from "preact";

/** A name, over a line that says more about it. */
export function Explained({ name, text }: { name: ComponentChildren; text: string | undefined }): JSX.Element {
  return (
    <span class="explained">
      <strong>{name}</strong>
      <span class="muted">{text}</span>
    </span>
  );
}
