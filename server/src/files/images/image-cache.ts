import { hash } from "node:crypto";
import { outside } from "@affray/shared/board/region";
import { onceFor } from "@affray/shared/once-for";
import type { Member } from "@affray/shared/protocol/calls";
import type { MapTile, MapTiles } from "@affray/shared/protocol/map-tiles";
import { type Refusal, refuse } from "@affray/shared/refusal";
import { liveSceneOf, type State } from "@affray/shared/state/state";
import { coveredFrom, whoSees } from "@affray/shared/visibility/audience";
import { whoSeesHandout } from "@affray/shared/visibility/table-talk";
import type { ViewContext } from "@affray/shared/visibility/views";
import { LRUCache } from "lru-cache";
import pLimit from "p-limit";
import type { LiveRoom } from "../../rooms/live-room.ts";
import { WorkerPool } from "../imports/worker-pool.ts";
import type { PixelSize, Pixels, Visible } from "./blanking.ts";
import type { Rendered } from "./rendering.ts";
import { cutOut, type Tile, tilesAfter, tilingOf } from "./tiling.ts";

interface Source {
  room: LiveRoom;
  id: string;
}

const threads = 2;
const longestQueue = 2_000;
const noSuchImage = refuse("not-found", "There is no such image.");
const busy = refuse("unavailable", "The server is busy with images. Try again.");

/** By seat: the picture that a player is trying out in the editor, and no combatant has yet. */
export const lastUploadsAt = onceFor((_room: LiveRoom) => new Map<string, string>());

/** Makes the copy of an image, or of a map's tile, that a member may see, once for all who see the same. */
export class ImageCache {
  readonly #workerPool = new WorkerPool(threads);
  /** An image is read from the store only when a thread is free for it. */
  readonly #inTurn = pLimit(threads);
  readonly #copies = new LRUCache<string, Rendered, () => Promise<Rendered | undefined>>({
    maxSize: 100 * 2 ** 20,
    // A dark tile is smaller than what it takes to keep track of it.
    sizeCalculation: ({ bytes }) => bytes.length + 1_000,
    ignoreFetchAbort: true,
    fetchMethod: (_key, _stale, { context: render }) => this.#inTurn(render),
  });
  /** Decoding a map takes as long as encoding a hundred tiles, so it is kept while a party explores it. */
  readonly #maps = new LRUCache<string, Pixels, Source>({
    maxSize: 200 * 2 ** 20,
    sizeCalculation: ({ data }) => data.length,
    ttl: 15 * 60_000,
    ttlAutopurge: true,
    updateAgeOnGet: true,
    ignoreFetchAbort: true,
    fetchMethod: (_key, _stale, { context }) =>
      this.#fromStore(context, (stored) => this.#workerPool.run("decodeMap", stored)),
  });
  readonly #sizes = new LRUCache<string, PixelSize, Source>({
    max: 10_000,
    ignoreFetchAbort: true,
    fetchMethod: async (_key, _stale, { context }) => {
      const map = await this.#inTurn(() => this.#pixelsOf(context));
      return map && { width: map.width, height: map.height };
    },
  });
  /** The party shares what it knows, so all but the GM have the same tiles. */
  readonly #tilings = new WeakMap<State, Tile[]>();

  async copyFor(room: LiveRoom, member: Member, id: string): Promise<Rendered | Refusal> {
    const viewContext = room.viewContext(member);
    const isOwn = member.role === "player" && lastUploadsAt(room).get(member.seat) === id;
    if (member.role !== "gm" && !isOwn && !isInView(viewContext, id)) return noSuchImage;
    if (this.#inTurn.pendingCount > longestQueue) return busy;
    const visible = member.role === "gm" ? undefined : visibleOf(viewContext, id);
    const render = (stored: Uint8Array): Promise<Rendered> =>
      visible || isMap(id)
        ? this.#workerPool.run("renderMap", stored, visible)
        : this.#workerPool.run("renderPicture", stored, id);
    const key = hash("sha256", JSON.stringify([room.id, id, visible]));
    return (await this.#copies.fetch(key, { context: () => this.#fromStore({ room, id }, render) })) ?? noSuchImage;
  }

  /** The tiles of a map that differ from those that `since` stands for. */
  async tilesFor(room: LiveRoom, member: Member, id: string, since: string): Promise<MapTiles<Uint8Array> | Refusal> {
    const viewContext = room.viewContext(member);
    if (member.role !== "gm" && liveSceneOf(viewContext.state).image?.id !== id) return noSuchImage;
    if (this.#inTurn.pendingCount > longestQueue) return busy;
    const size = await this.#sizes.fetch(`${room.id} ${id}`, { context: { room, id } });
    if (!size) return noSuchImage;
    const tiling = member.role === "gm" ? tilingOf(size) : this.#partyTiling(viewContext, id, size);
    const { next, cursor, more } = tilesAfter(tiling, since);
    const tiles = await Promise.all(next.map((tile) => this.#rendered({ room, id }, tile)));
    return tiles.every((tile) => tile !== undefined) ? { ...size, tiles, cursor, more } : noSuchImage;
  }

  close(): Promise<void> {
    this.#maps.clear();
    return this.#workerPool.close();
  }

  #partyTiling(viewContext: ViewContext, id: string, size: PixelSize): Tile[] {
    const { state, sees } = viewContext;
    const tiling =
      this.#tilings.get(state) ??
      tilingOf(size, visibleOf(viewContext, id), outside(coveredFrom(state, sees).unseen, liveSceneOf(state)));
    this.#tilings.set(state, tiling);
    return tiling;
  }

  async #rendered(source: Source, tile: Tile): Promise<MapTile<Uint8Array> | undefined> {
    const { place, version } = tile;
    if (!version) return place;
    const render = async (): Promise<Rendered | undefined> => {
      const map = await this.#pixelsOf(source);
      return map && this.#workerPool.run("renderPixels", cutOut(map, tile));
    };
    const key = `${source.room.id} ${source.id} ${place.x} ${place.y} ${version}`;
    const copy = await this.#copies.fetch(key, { context: render });
    return copy && { ...place, image: copy.bytes };
  }

  #pixelsOf(source: Source): Promise<Pixels | undefined> {
    return this.#maps.fetch(`${source.room.id} ${source.id}`, { context: source });
  }

  async #fromStore<T>({ room, id }: Source, read: (stored: Uint8Array) => Promise<T>): Promise<T | undefined> {
    const stored = await room.journal.store.readImage(room.id, id);
    return stored ? read(stored) : undefined;
  }
}

function isMap(id: string): boolean {
  return id.startsWith("map-");
}

function isInView({ state, sees }: ViewContext, id: string): boolean {
  if (liveSceneOf(state).image?.id === id) return true;
  if (isMap(id)) return false;
  const isShown = [...state.handouts.values()].some((each) => each.image === id && sees(whoSeesHandout(each)));
  return isShown || [...state.combatants.values()].some((each) => each.picture === id && sees(whoSees(state, each)));
}

/** Nothing for an image that is not the live scene's map. */
function visibleOf({ state, sees }: ViewContext, id: string): Visible | undefined {
  const { width, height, image } = liveSceneOf(state);
  return image?.id === id ? { width, height, unknown: coveredFrom(state, sees).unknown, image } : undefined;
}
