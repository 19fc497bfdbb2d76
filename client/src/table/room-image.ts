import { iconIn, pathOfIcon } from "@affray/shared/protocol/icons";
import type { MapTiles, TilePlace } from "@affray/shared/protocol/map-tiles";
import { isRefusal, type Refusal } from "@affray/shared/refusal";
import { computed, type ReadonlySignal, signal } from "@preact/signals";
import { createContext } from "preact";
import { useContext, useEffect } from "preact/hooks";
import { isPassing, type RoomApi, unreachable } from "../connection/http-api.ts";
import { RoomFiles } from "../connection/room-files.ts";
import { download } from "../connection/transfer.ts";
import { retryMs } from "../design/loading.tsx";

/** The room whose images the board draws. */
export const ImageSource = createContext<RoomApi | undefined>(undefined);

/** For a refusal that is not known to pass, such as a proxy's. */
const slowRetryMs = 15_000;
/** A token that changes places in a list is drawn anew, and should not have to wait for its picture again. */
const keptMs = 30_000;

const overdue = signal<readonly SharedImage[]>([]);
/** Something on the page lacks its image, or has an old one, because the server could not be reached. */
export const isImageOverdue: ReadonlySignal<boolean> = computed(() => overdue.value.length > 0);

/** What has arrived of an image. One that comes whole is a single part, one unit wide and high. */
export interface HeldImage extends Omit<MapTiles<Blob>, "tiles"> {
  parts: ReadonlyMap<string, TilePlace & { url: string }>;
}

type Fetch = (since: string | undefined) => Promise<MapTiles<Blob> | Refusal>;

/** One image, fetched once for all that show it. What is in hand stays up until the next is ready to draw. */
class SharedImage {
  readonly held = signal<HeldImage | undefined>(undefined);
  readonly #fetch: Fetch;
  #viewers = 0;
  #isStale = true;
  #isFetching = false;
  #retry: ReturnType<typeof setTimeout> | undefined;
  #expiry: ReturnType<typeof setTimeout> | undefined;

  constructor(fetch: Fetch) {
    this.#fetch = fetch;
  }

  /** Returns a function that stops the watching. */
  watch(mayHaveChanged: boolean): () => void {
    this.#viewers++;
    this.#isStale ||= mayHaveChanged;
    clearTimeout(this.#expiry);
    void this.#catchUp();
    return () => {
      if (--this.#viewers === 0) this.#expiry = setTimeout(() => this.#expire(), keptMs);
    };
  }

  #expire(): void {
    if (this.#isFetching) {
      this.#expiry = setTimeout(() => this.#expire(), keptMs);
      return;
    }
    this.#isStale = true;
    this.#show(undefined);
  }

  /** One fetch at a time, so that on a slow link many quick steps cost one more fetch and not one each. */
  async #catchUp(): Promise<void> {
    if (this.#isFetching) return;
    clearTimeout(this.#retry);
    if (this.#viewers === 0 || !this.#isStale) return this.#setOverdue(false);
    [this.#isFetching, this.#isStale] = [true, false];
    const next = await this.#next();
    this.#isFetching = false;
    const willPass = isRefusal(next) && isPassing(next);
    this.#setOverdue(willPass);
    const wasAskedAgain = this.#isStale;
    this.#isStale ||= isRefusal(next) || next.more;
    if (!isRefusal(next)) this.#show(next);
    if (!isRefusal(next) || wasAskedAgain) return this.#catchUp();
    this.#retry = setTimeout(() => this.#catchUp(), willPass ? retryMs : slowRetryMs);
  }

  async #next(): Promise<HeldImage | Refusal> {
    const held = this.held.peek();
    const answer = await this.#fetch(held?.cursor);
    if (isRefusal(answer)) return answer;
    const { tiles, ...rest } = answer;
    const parts = new Map(held?.parts);
    const images = tiles.flatMap(({ image, ...place }) => {
      const key = `${place.x} ${place.y}`;
      parts.delete(key);
      if (!image) return [];
      const url = URL.createObjectURL(image);
      parts.set(key, { ...place, url });
      return Object.assign(new Image(), { src: url });
    });
    await Promise.allSettled(images.map((image) => image.decode()));
    if (images.every(({ naturalWidth }) => naturalWidth > 0)) return { ...rest, parts };
    // Something between here and the server has answered with a page of its own.
    for (const { src } of images) URL.revokeObjectURL(src);
    return unreachable;
  }

  #setOverdue(isOverdue: boolean): void {
    const others = overdue.peek().filter((each) => each !== this);
    overdue.value = isOverdue ? [...others, this] : others;
  }

  #show(next: HeldImage | undefined): void {
    const former = this.held.peek()?.parts ?? [];
    this.held.value = next;
    for (const [key, part] of former) if (next?.parts.get(key) !== part) URL.revokeObjectURL(part.url);
  }
}

function asOneTile(image: Blob | Refusal): MapTiles<Blob> | Refusal {
  const size = { width: 1, height: 1 };
  return isRefusal(image) ? image : { ...size, tiles: [{ x: 0, y: 0, ...size, image }], cursor: "", more: false };
}

const images = new Map<string, SharedImage>();

function sharedAs(key: string, fetch: Fetch): SharedImage {
  const image = images.get(key) ?? new SharedImage(fetch);
  images.set(key, image);
  return image;
}

/** An icon belongs to the server, and so needs no room. */
function imageOf(api: RoomApi | undefined, id: string, isTiled: boolean): SharedImage | undefined {
  const icon = iconIn(id);
  if (icon && !isTiled) return sharedAs(id, () => download(pathOfIcon(icon)).then(asOneTile));
  if (!api) return undefined;
  const files = new RoomFiles(api);
  return sharedAs(`${api.token} ${id} ${isTiled}`, (since) =>
    isTiled ? files.tiles(id, since) : files.image(id).then(asOneTile),
  );
}

/** One of the room's images, as far as it has arrived. Given a `revision`, it comes in tiles, and follows that. */
export function useHeldImage(id: string | undefined, revision?: string): HeldImage | undefined {
  const api = useContext(ImageSource);
  const isTiled = revision !== undefined;
  const image = id === undefined ? undefined : imageOf(api, id, isTiled);
  useEffect(() => image?.watch(isTiled), [image, revision]);
  return image?.held.value;
}

/** An object URL for one of the room's images or an icon, once it has arrived. */
export function useRoomImage(id: string | undefined): string | undefined {
  const [whole] = useHeldImage(id)?.parts.values() ?? [];
  return whole?.url;
}
