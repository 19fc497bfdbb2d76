import type { LucideIcon } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { type Toast, toast } from "./toasts.tsx";

export interface ButtonProps {
  variant?: "primary" | "turn" | "quiet" | "danger" | undefined;
  icon?: LucideIcon;
  /** The name and tooltip of a button that shows only its icon, or too few words. */
  label?: string;
  /** Why it cannot be used now. It stays focusable, and says this when it is pressed. */
  whyNot?: string | undefined;
  /** What is offered along with that reason. */
  despite?: Toast["offer"];
  pressed?: boolean;
  submit?: boolean;
  disabled?: boolean;
  class?: string;
  onClick?(): void;
  children?: ComponentChildren;
}

export function Button(props: ButtonProps): JSX.Element {
  const { variant = "", icon: Icon, label, whyNot, pressed, submit, disabled, onClick, children } = props;
  return (
    <button
      type={submit && !whyNot ? "submit" : "button"}
      class={`button ${variant} ${props.class ?? ""}`}
      aria-label={label}
      aria-pressed={pressed}
      aria-disabled={whyNot ? true : undefined}
      title={whyNot ?? label}
      disabled={disabled}
      onClick={() => (whyNot ? toast(whyNot, props.despite) : onClick?.())}
    >
      {Icon && <Icon />}
      {children}
    </button>
  );
}
