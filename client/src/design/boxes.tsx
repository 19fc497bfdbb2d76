import { useSignal } from "@preact/signals";
import type { InputHTMLAttributes, JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { toast } from "./toasts.tsx";

/** A value that the table holds. What was asked for stands in for it until the answer comes. */
export function useAsked<Value>(
  value: Value,
  send: (wanted: Value) => unknown,
): [shown: Value, ask: (wanted: Value) => Promise<void>] {
  const [asked, setAsked] = useState<{ value: Value }>();
  const shown = asked ? asked.value : value;
  async function ask(wanted: Value): Promise<void> {
    if (wanted === shown) return;
    const request = { value: wanted };
    setAsked(request);
    await send(wanted);
    setAsked((latest) => (latest === request ? undefined : latest));
  }
  return [shown, ask];
}

interface BoxProps<Value> {
  label: string;
  value: Value;
  /** Called once for each edit. Return the promise of its answer. */
  onCommit(value: Value): unknown;
  class?: string;
}

export function TextBox({ maxLength, ...box }: BoxProps<string> & { maxLength?: number }): JSX.Element {
  return <Box {...box} read={(text) => text} control={{ type: "text", maxLength, spellcheck: false }} />;
}

/** For a whole number. */
export function NumberBox({ min, max, ...box }: BoxProps<number> & { min?: number; max?: number }): JSX.Element {
  return <Box {...box} read={Number} control={{ type: "number", min, max }} />;
}

/** Commits on Enter or on being left, and forgets the edit on Escape or if it is empty. */
function Box<Value extends string | number>(
  props: BoxProps<Value> & { read(text: string): Value; control: InputHTMLAttributes },
): JSX.Element {
  const { label, value, onCommit, read, control } = props;
  const [shown, ask] = useAsked(value, onCommit);
  // A signal, since a commit can move the focus, and so come round again, before the box is redrawn.
  const typed = useSignal<string | undefined>(undefined);
  const isOnPage = useRef(true);
  useLayoutEffect(
    () => () => {
      isOnPage.current = false;
    },
    [],
  );

  function commit(input: HTMLInputElement): void {
    const text = typed.value?.trim();
    if (text === undefined) return;
    typed.value = undefined;
    if (!input.validity.valid) toast(`${label}: ${input.validationMessage}`);
    else if (text !== "") void ask(read(text));
  }

  return (
    <input
      {...control}
      class={props.class}
      aria-label={label}
      autocomplete="off"
      enterkeyhint="done"
      value={typed.value ?? shown}
      onFocus={({ currentTarget }) => currentTarget.select()}
      onInput={({ currentTarget }) => (typed.value = currentTarget.value)}
      onBlur={({ currentTarget }) => {
        // Half an edit is not sent because the box was taken away, or because another window came to the front.
        if (isOnPage.current && document.activeElement !== currentTarget) commit(currentTarget);
      }}
      onKeyDown={(event) => {
        const { key, isComposing, currentTarget } = event;
        if (isComposing || typed.value === undefined || (key !== "Enter" && key !== "Escape")) return;
        event.preventDefault();
        event.stopPropagation();
        if (key === "Escape") typed.value = undefined;
        else if (currentTarget.reportValidity()) commit(currentTarget);
      }}
    />
  );
}
