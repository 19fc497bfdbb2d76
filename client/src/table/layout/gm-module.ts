import { signal } from "@preact/signals";

/** The GM's tools for preparing a fight, which a player's page fetches only if it needs them. */
export const prepare = signal<typeof import("../prepare/index.tsx") | undefined>(undefined);

export async function loadPrepare(): Promise<typeof import("../prepare/index.tsx")> {
  prepare.value = await import("../prepare/index.tsx");
  return prepare.value;
}
