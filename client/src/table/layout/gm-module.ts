import { signal } from "@preact/signals";
import { useTable } from "../table.ts";

type GmModule = typeof import("../prepare/index.tsx");

/** The GM's tools for preparing and correcting a fight, which a player's page fetches only if it needs them. */
export const prepare = signal<GmModule | undefined>(undefined);

export async function loadPrepare(): Promise<GmModule> {
  prepare.value = await import("../prepare/index.tsx");
  return prepare.value;
}

/** Nothing for anyone but the GM. */
export function useGmModule(): GmModule | undefined {
  return useTable().isGm ? prepare.value : undefined;
}
