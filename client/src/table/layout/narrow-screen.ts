import { signal } from "@preact/signals";

/** The same width as in the style sheets. */
const narrowScreen = matchMedia("(max-width: 900px)");
export const isNarrow = signal(narrowScreen.matches);
narrowScreen.addEventListener("change", ({ matches }) => {
  isNarrow.value = matches;
});
