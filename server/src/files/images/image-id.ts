import { hash } from "node:crypto";
import type { StoredImage } from "../../store/store.ts";

const digestOf = (bytes: Uint8Array): string => hash("sha256", bytes, "hex").slice(0, 32);

/** The same upload gets the same id, so it is stored once and a retry sends the same command. */
export function idOf(kind: "map" | "picture" | "handout", bytes: Uint8Array): string {
  return `${kind}-${digestOf(bytes)}`;
}

/** Whether the bytes are still those that the image got its id from. */
export function isIntact({ id, bytes }: StoredImage): boolean {
  return id.endsWith(digestOf(bytes));
}
