import { hash } from "node:crypto";
import type { Member } from "@affray/shared/protocol/calls";
import { type Refusal, refuse } from "@affray/shared/refusal";
import { liveSceneOf } from "@affray/shared/state/state";
import { coveredFrom, whoSees } from "@affray/shared/visibility/audience";
import { LRUCache } from "lru-cache";
import pLimit from "p-limit";
import type { LiveRoom } from "../../rooms/live-room.ts";
import { WorkerPool } from "../imports/worker-pool.ts";
import type { Rendered, Visible } from "./rendering.ts";

interface RenderJob {
  room: LiveRoom;
  id: string;
  /** Absent when all of it may be seen. */
  visible?: Visible;
}

const threads = 2;
const longestQueue = 2_000;
const noSuchImage = refuse("not-found", "There is no such image.");

/** Makes the copy of an image that a member may see, once for all who see the same. */
export class ImageCache {
  readonly #workerPool = new WorkerPool(threads);
  /** An image is read from the store only when a thread is free for it. */
  readonly #inTurn = pLimit(threads);
  readonly #copies = new LRUCache<string, Rendered, RenderJob>({
    maxSize: 100 * 2 ** 20,
    sizeCalculation: ({ bytes }) => bytes.length,
    ignoreFetchAbort: true,
    fetchMethod: (_key, _stale, { context }) => this.#inTurn(() => this.#render(context)),
  });

  async copyFor(room: LiveRoom, member: Member, id: string): Promise<Rendered | Refusal> {
    const job = jobFor(room, member, id);
    if (!job) return noSuchImage;
    if (this.#inTurn.pendingCount > longestQueue)
      return refuse("unavailable", "The server is busy with images. Try again.");
    const key = hash("sha256", JSON.stringify([room.id, id, job.visible]));
    return (await this.#copies.fetch(key, { context: job })) ?? noSuchImage;
  }

  close(): Promise<void> {
    return this.#workerPool.close();
  }

  async #render({ room, id, visible }: RenderJob): Promise<Rendered | undefined> {
    const stored = await room.journal.store.readImage(room.id, id);
    if (!stored) return undefined;
    return visible || isMap(id)
      ? this.#workerPool.run("renderMap", stored, visible)
      : this.#workerPool.run("renderPicture", stored);
  }
}

function isMap(id: string): boolean {
  return id.startsWith("map-");
}

function jobFor(room: LiveRoom, member: Member, id: string): RenderJob | undefined {
  if (member.role === "gm") return { room, id };
  const { state, sees } = room.viewContext(member);
  const { width, height, image } = liveSceneOf(state);
  if (image?.id === id) return { room, id, visible: { width, height, fog: coveredFrom(state, sees).unknown, image } };
  const isInView = [...state.combatants.values()].some((each) => each.picture === id && sees(whoSees(state, each)));
  return isInView && !isMap(id) ? { room, id } : undefined;
}
