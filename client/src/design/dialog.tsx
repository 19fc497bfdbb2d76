import { computed, type ReadonlySignal, signal } from "@preact/signals";
import { X } from "lucide-preact";
import { type ComponentChildren, createContext, type JSX } from "preact";
import { useContext, useId, useLayoutEffect, useRef } from "preact/hooks";
import { Button, type ButtonProps } from "./button.tsx";

const stack = signal<readonly { key: number; content: ComponentChildren }[]>([]);
let opened = 0;
const Notices = createContext<ComponentChildren>(undefined);

export const isDialogOpen: ReadonlySignal<boolean> = computed(() => stack.value.length > 0);

/** Shows a `Dialog` over any that is open. */
export function openDialog(content: ComponentChildren): void {
  stack.value = [...stack.peek(), { key: opened++, content }];
}

/** Closes the topmost. */
export function closeDialog(): void {
  stack.value = stack.peek().slice(0, -1);
}

export function closeAllDialogs(): void {
  stack.value = [];
}

/** A dialog covers the page, so the topmost shows the `notices` that must not be missed. */
export function Dialogs({ notices }: { notices?: ComponentChildren }): JSX.Element {
  return (
    <>
      {stack.value.map(({ key, content }, place, all) => (
        <Notices.Provider key={key} value={place === all.length - 1 && notices}>
          {content}
        </Notices.Provider>
      ))}
    </>
  );
}

interface DialogProps {
  title: string;
  /** The last two make it a drawer on that edge. */
  shape?: "wide" | "left" | "bottom";
  /** Takes the place of closing, for Escape and the Close button. */
  onDismiss?: (() => void) | undefined;
  children: ComponentChildren;
}

export function Dialog({ title, shape, onDismiss, children }: DialogProps): JSX.Element {
  const element = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  const notices = useContext(Notices);
  useLayoutEffect(() => {
    const dialog = element.current;
    dialog?.showModal();
    if (!shape) dialog?.querySelector<HTMLElement>(".input:not([readonly])")?.focus();
    // Closing it before it leaves the page hands the focus back to whatever opened it.
    return () => dialog?.close();
  }, [shape]);
  const isDrawer = shape !== undefined && shape !== "wide";
  return (
    <dialog
      ref={element}
      class={`dialog ${shape ?? ""}`}
      aria-labelledby={titleId}
      onCancel={(event) => {
        if (!onDismiss || !event.cancelable || event.target !== event.currentTarget) return;
        event.preventDefault();
        onDismiss();
      }}
      onClose={({ currentTarget }) => currentTarget.isConnected && closeDialog()}
      onPointerUp={({ target, currentTarget }) => isDrawer && target === currentTarget && closeDialog()}
    >
      <header>
        <h2 id={titleId} class="grow">
          {title}
        </h2>
        <Button variant="quiet" icon={X} label="Close" onClick={onDismiss ?? closeDialog} />
      </header>
      <div class="dialog-notices">{notices}</div>
      <div class="dialog-body stack">{children}</div>
    </dialog>
  );
}

/** A line of a menu. The menu closes before it acts. */
export function MenuItem({ onClick, ...props }: ButtonProps): JSX.Element {
  const choose = (): void => {
    closeDialog();
    onClick?.();
  };
  return <Button variant="quiet" class="menu-item" {...props} onClick={choose} />;
}
