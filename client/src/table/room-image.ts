import { isRefusal } from "@affray/shared/refusal";
import { signal } from "@preact/signals";
import { createContext } from "preact";
import { useContext, useEffect, useMemo } from "preact/hooks";
import { isPassing, type RoomApi } from "../connection/http-api.ts";
import { RoomFiles } from "../connection/room-files.ts";

/** The room whose images the board draws. */
export const ImageSource = createContext<RoomApi | undefined>(undefined);

const retryMs = 2_000;
/** A token that changes places in a list is drawn anew, and should not have to wait for its picture again. */
const keptMs = 30_000;

/** One image, fetched once for all that show it. The copy in hand stays up until the next is ready to draw. */
class SharedImage {
  readonly url = signal<string | undefined>(undefined);
  readonly #files: RoomFiles;
  readonly #id: string;
  #viewers = 0;
  #wanted = "";
  #held: string | undefined;
  #isFetching = false;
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
    if (!this.#isFetching) void this.#catchUp();
    return () => {
      if (--this.#viewers === 0) this.#expiry = setTimeout(() => this.#show(undefined, undefined), keptMs);
    };
  }

  /** One fetch at a time, so that quick strokes of fog cost one more fetch and not one each. */
  async #catchUp(): Promise<void> {
    this.#isFetching = true;
    while (this.#viewers > 0 && this.#held !== this.#wanted) {
      const revision = this.#wanted;
      const blob = await this.#files.image(this.#id);
      if (!isRefusal(blob)) {
        const image = Object.assign(new Image(), { src: URL.createObjectURL(blob) });
        await Promise.allSettled([image.decode()]);
        this.#show(image.src, revision);
      } else if (isPassing(blob)) {
        await new Promise((resolve) => setTimeout(resolve, retryMs));
      } else if (revision === this.#wanted) break;
    }
    this.#isFetching = false;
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
