import { Refused, refuse } from "@affray/shared/refusal";
import type { Appended, Store } from "../../store/store.ts";
import { storageRefusals } from "../../store/troubles.ts";
import { damaged } from "./container.ts";
import type { Part } from "./reader.ts";

const refusals = {
  "room-full": refuse("too-large", "That table is larger than this server lets one be (AFFRAY_ROOM_STORAGE_MB)."),
  "store-full": storageRefusals["store-full"],
  "repeated-key": damaged("an entry repeats a key").refusal,
  stale: refuse("conflict", "The table was left half stored for too long. Try again."),
  exists: refuse("conflict", "The store already has that table."),
};

function check(outcome: Appended | "exists"): void {
  if (outcome !== "stored") throw new Refused(refusals[outcome]);
}

/**
 * Stores the next room of `parts` under `id`, and publishes it with the access that its closing line gives.
 * If that throws, or anything else does, nothing of it is left.
 */
export async function storeRoom(
  store: Store,
  id: string,
  parts: AsyncIterator<Part>,
  accessIn: (closing: Record<string, unknown>) => string,
): Promise<void> {
  try {
    for (let next = await parts.next(); !next.done; next = await parts.next()) {
      const part = next.value;
      if ("closing" in part) return check(await store.publishDraft(id, accessIn(part.closing), part.snapshot));
      if ("founding" in part) check(await store.beginDraft(id, part.founding));
      else if (!("kits" in part)) check(await store.extendDraft(id, part));
    }
    throw damaged("a table in it has no end");
  } catch (error) {
    // If the store is away, the draft's time runs out by itself.
    await store.discardDraft(id).catch(() => {});
    throw error;
  }
}
