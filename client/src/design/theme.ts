import { effect, signal } from "@preact/signals";
import { browserMemory } from "./storage.ts";

export type Theme = "dark" | "light";

const storageKey = "affray:theme";
const prefersLight = matchMedia("(prefers-color-scheme: light)");

function preferredTheme(): Theme {
  const chosen = browserMemory.get(storageKey);
  if (chosen === "dark" || chosen === "light") return chosen;
  return prefersLight.matches ? "light" : "dark";
}

/** Setting it changes this page alone; `chooseTheme` also remembers it. */
export const theme = signal(preferredTheme());

export function chooseTheme(chosen: Theme): void {
  browserMemory.set(storageKey, chosen);
  theme.value = chosen;
}

export function followTheme(): void {
  prefersLight.addEventListener("change", () => {
    theme.value = preferredTheme();
  });
  effect(() => {
    document.documentElement.dataset.theme = theme.value;
  });
}
