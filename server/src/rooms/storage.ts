import type { Checkpoint } from "@affray/shared/engine/checkpoint";
import type { Library } from "@affray/shared/forms/library";
import { limits } from "@affray/shared/limits";
import type { Storage } from "@affray/shared/protocol/storage";
import { isRefusal, type Refusal } from "@affray/shared/refusal";
import type { StorageCaps, Usage } from "../store/store.ts";
import { libraryOf, picturesIn, withLibrary } from "./library.ts";
import type { LiveRoom } from "./live-room.ts";

/** The players may still be looking at what was last shown to them. */
function imagesIn({ state, shown = state }: Checkpoint): Set<string | null | undefined> {
  return new Set(
    [state, shown].flatMap(({ scenes, combatants, handouts }) => [
      ...Array.from(scenes.values(), ({ image }) => image?.id),
      ...Array.from(combatants.values(), ({ picture }) => picture),
      ...Array.from(handouts.values(), ({ image }) => image),
    ]),
  );
}

function unusedOf({ images }: Usage, { checkpoint }: LiveRoom, library: Library): Usage["images"] {
  const inUse = new Set([...imagesIn(checkpoint), ...picturesIn(library)]);
  return images.filter(({ id }) => !inUse.has(id));
}

const sizeOf = (images: Usage["images"]): number => images.reduce((sum, { size }) => sum + size, 0);

export async function storageOf(room: LiveRoom, caps: StorageCaps): Promise<Storage> {
  const [usage, oldest] = await Promise.all([room.journal.store.measure(room.id), room.journal.oldest()]);
  const unused = unusedOf(usage, room, await libraryOf(room));
  const limit = Math.min(caps.room, usage.room + Math.max(0, caps.total - usage.total));
  return {
    used: usage.room,
    limit,
    images: sizeOf(usage.images),
    unusedImages: { count: unused.length, bytes: sizeOf(unused) },
    historySince: oldest?.time ?? null,
    isNearlyFull: usage.room >= limits.storageWarning * limit,
  };
}

// Each of these goes in steps, and the table's commands come between them.

export function dropUnusedImages(room: LiveRoom, digest: string): Promise<Refusal | undefined> {
  const { store, fencingToken } = room.journal;
  return withLibrary(room, async (library) => {
    for (const { id } of unusedOf(await store.measure(room.id), room, library)) {
      const refusal = await room.write(
        digest,
        async () => imagesIn(room.checkpoint).has(id) || store.dropImage(fencingToken, id),
      );
      if (refusal) return refusal;
    }
  });
}

export async function dropHistory(room: LiveRoom, digest: string, before = Infinity): Promise<Refusal | undefined> {
  const upTo = { seq: room.checkpoint.head.seq, before };
  for (;;) {
    const hasDropped = await room.dropOldest(digest, upTo);
    if (isRefusal(hasDropped)) return hasDropped;
    if (!hasDropped) return undefined;
  }
}
