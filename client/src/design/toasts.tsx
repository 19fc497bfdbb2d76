import { signal } from "@preact/signals";
import { X } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";

export interface Toast {
  text: string;
  /** A toast that offers something stays until it is answered or replaced. */
  offer?: { label: string; accept(): void } | undefined;
}

const readingMs = 7_000;
const current = signal<Toast | undefined>(undefined);

export function toast(text: string, offer?: Toast["offer"]): void {
  current.value = { text, offer };
}

export function dismissToast(): void {
  current.value = undefined;
}

export function Toasts(): JSX.Element {
  const shown = current.value;
  useEffect(() => {
    if (!shown || shown.offer) return;
    const timer = setTimeout(dismissToast, readingMs);
    return () => clearTimeout(timer);
  }, [shown]);
  const accept = (): void => {
    dismissToast();
    shown?.offer?.accept();
  };
  return (
    <div role="alert">
      {shown && (
        <div class="toast">
          <span class="grow">{shown.text}</span>
          {shown.offer && (
            <button type="button" class="button primary" onClick={accept}>
              {shown.offer.label}
            </button>
          )}
          <button type="button" class="button quiet" aria-label="Dismiss" onClick={dismissToast}>
            <X />
          </button>
        </div>
      )}
    </div>
  );
}
