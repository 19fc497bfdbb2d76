import type { JSX } from "preact";

/** The menu's section for watching, streaming and keeping a fight. */
export function RecordMenu(): JSX.Element | null {
  return null;
}
