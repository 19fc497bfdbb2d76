import type { Storage } from "@affray/shared/protocol/storage";
import type { Refusal } from "@affray/shared/refusal";
import type { RoomApi } from "./http-api.ts";
import { call, patienceMs } from "./transfer.ts";

/** The answer comes once all is dropped, which takes a minute or so for each gigabyte. */
const droppingPatienceMs = 15 * 60_000;

/** The GM's calls for seeing and freeing a table's storage. Each gives the use as it is afterwards, and never throws. */
export class RoomStorage {
  readonly #api: Pick<RoomApi, "url" | "token">;

  constructor(api: Pick<RoomApi, "url" | "token">) {
    this.#api = api;
  }

  read(): Promise<Storage | Refusal> {
    return this.#call("GET", "/storage");
  }

  /** Deletes the maps and pictures that nothing at the table or in its library has now. Undo cannot bring them back. */
  dropUnusedImages(): Promise<Storage | Refusal> {
    return this.#call("DELETE", "/unused-images");
  }

  /** Deletes the entries from before this time, or all of them, from every log and from undo. */
  dropHistory(before?: number): Promise<Storage | Refusal> {
    return this.#call("DELETE", before === undefined ? "/history" : `/history?before=${before}`);
  }

  #call(method: string, path: string): Promise<Storage | Refusal> {
    return call(
      this.#api.url + path,
      method,
      this.#api.token,
      undefined,
      method === "GET" ? patienceMs : droppingPatienceMs,
    );
  }
}
