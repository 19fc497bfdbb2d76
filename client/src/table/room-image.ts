import { isRefusal, type Refusal } from "@affray/shared/refusal";
import { computed, type ReadonlySignal, signal } from "@preact/signals";
import { createContext } from "preact";
import { useContext, useEffect, useMemo } from "preact/hooks";
import { isPassing, type RoomApi, unreachable } from "../connection/http-api.ts";
import { RoomFiles } from "../connection/room-files.ts";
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

/** One image, fetched once for all that show it. The copy in hand stays up until the next is ready to draw. */
class SharedImage {
  readonly url = signal<string | undefined>(undefined);
  readonly #files: RoomFiles;
  readonly #id: string;
  #viewers = 0;
  #wanted = "";
  #held: string | undefined;
  #isFetching = false;
  #retry: ReturnType<typeof setTimeout> | undefined;
  #expiry: ReturnType<typeof setTimeout> | undefined;

  constructor(api: RoomApi, id: string) {
    this.#files = new RoomFiles(api);
    this.#id = id;
  }

  /** Returns a function that stops the watching. */
  watch(revision: string | undefined): () => void {
    this.#viewers++;
    this.#wanted = revision ?? this.#wanted;
    clearTimeout(this.#expiry);
    void this.#catchUp();
    return () => {
      if (--this.#viewers === 0) this.#expiry = setTimeout(() => this.#show(undefined, undefined), keptMs);
    };
  }

  /** One fetch at a time, so that quick strokes of fog cost one more fetch and not one each. */
  async #catchUp(): Promise<void> {
    if (this.#isFetching) return;
    clearTimeout(this.#retry);
    const revision = this.#wanted;
    if (this.#viewers === 0 || this.#held === revision) return this.#setOverdue(false);
    this.#isFetching = true;
    const url = await this.#fetch();
    this.#isFetching = false;
    if (!isRefusal(url)) this.#show(url, revision);
    const willPass = isRefusal(url) && isPassing(url);
    this.#setOverdue(willPass);
    if (!isRefusal(url) || revision !== this.#wanted) return this.#catchUp();
    this.#retry = setTimeout(() => this.#catchUp(), willPass ? retryMs : slowRetryMs);
  }

  async #fetch(): Promise<string | Refusal> {
    const blob = await this.#files.image(this.#id);
    if (isRefusal(blob)) return blob;
    const image = Object.assign(new Image(), { src: URL.createObjectURL(blob) });
    await Promise.allSettled([image.decode()]);
    if (image.naturalWidth > 0) return image.src;
    // Something between here and the server has answered with a page of its own.
    URL.revokeObjectURL(image.src);
    return unreachable;
  }

  #setOverdue(isOverdue: boolean): void {
    const others = overdue.peek().filter((each) => each !== this);
    overdue.value = isOverdue ? [...others, this] : others;
  }

  #show(url: string | undefined, revision: string | undefined): void {
    const former = this.url.peek();
    this.url.value = url;
    this.#held = revision;
    if (former) URL.revokeObjectURL(former);
  }
}

const images = new Map<string, SharedImage>();

function imageOf(api: RoomApi, id: string): SharedImage {
  const key = `${api.token} ${id}`;
  const image = images.get(key) ?? new SharedImage(api, id);
  images.set(key, image);
  return image;
}

/** An object URL for one of the room's images, once it has arrived. A `revision` with new contents fetches it again. */
export function useRoomImage(id: string | undefined, revision?: unknown): string | undefined {
  const api = useContext(ImageSource);
  const image = api && id !== undefined ? imageOf(api, id) : undefined;
  const contents = useMemo((): string | undefined => JSON.stringify(revision), [revision]);
  useEffect(() => image?.watch(contents), [image, contents]);
  return image?.url.value;
}
