import type { Contents, Library } from "@affray/shared/forms/library";
import type { Addition, Namesakes } from "@affray/shared/protocol/library";
import { isRefusal, type Refusal } from "@affray/shared/refusal";
import type { RoomApi } from "./http-api.ts";
import { uploadTo } from "./room-files.ts";
import { type Courier, call, download, longPatienceMs, type UploadOptions } from "./transfer.ts";

type Address = Pick<RoomApi, "url" | "token">;

export interface AdditionOptions extends UploadOptions {
  /** Without it, a name that is kept already with other details is a `conflict`. */
  namesakes?: Namesakes | undefined;
}

/** The GM's calls on a table's library. They never throw. */
export class RoomLibrary {
  readonly #api: Address;
  readonly #courier: Courier | undefined;

  constructor(api: Address, courier?: Courier) {
    this.#api = api;
    this.#courier = courier;
  }

  /** A creature's `picture` is the id of one of the table's images. */
  read(): Promise<Library | Refusal> {
    return call(`${this.#api.url}/library`, "GET", this.#api.token);
  }

  /** The library as a file, with its pictures in it. */
  file(): Promise<Blob | Refusal> {
    return download(`${this.#api.url}/library/file`, this.#api.token, longPatienceMs);
  }

  /** Adds all that is in a library file. Adding it again changes nothing. */
  add(file: Blob, options: AdditionOptions = {}): Promise<Addition | Refusal> {
    return uploadTo(this.#api, "library", file, options, this.#courier);
  }

  /** Adds the library of another table, given its GM's token. */
  async copyFrom(other: Address, options: AdditionOptions = {}): Promise<Addition | Refusal> {
    const file = await new RoomLibrary(other).file();
    return isRefusal(file) ? file : this.add(file, options);
  }

  /** Removes the entry at `index` of a list. It is `conflict` if the library has changed since that `revision`. */
  remove(list: keyof Contents, index: number, revision: number): Promise<{ revision: number } | Refusal> {
    return call(`${this.#api.url}/library/${list}/${index}?revision=${revision}`, "DELETE", this.#api.token);
  }
}
