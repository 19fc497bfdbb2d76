import {
  type ImportAnswer,
  type PictureAnswer,
  tooLargeUpload,
  type UploadKind,
  uploadLimits,
} from "@affray/shared/protocol/uploads";
import type { Refusal } from "@affray/shared/refusal";
import type { RoomApi } from "./http-api.ts";
import { type Courier, download, headersFor, type UploadOptions, upload } from "./transfer.ts";

export type { Courier, Parcel, UploadOptions } from "./transfer.ts";

export interface ImportOptions extends UploadOptions {
  /** Default: the live scene. */
  scene?: string;
  /** A repeat of a key returns the first answer and does nothing. */
  key?: string;
}

/** A room's maps, rosters and pictures. Like every call, these never throw. */
export class RoomFiles {
  readonly #api: Pick<RoomApi, "url" | "token">;
  readonly #courier: Courier | undefined;

  constructor(api: Pick<RoomApi, "url" | "token">, courier?: Courier) {
    this.#api = api;
    this.#courier = courier;
  }

  /** GM: an image or a Universal VTT file. `objects` makes walls of the outlines of its props too. */
  importMap(file: Blob, options: ImportOptions & { objects?: boolean } = {}): Promise<ImportAnswer | Refusal> {
    return this.#upload("map", "/map", file, options);
  }

  /** GM: a spreadsheet saved as CSV, or a library file. */
  importRoster(file: Blob, options: ImportOptions = {}): Promise<ImportAnswer | Refusal> {
    return this.#upload("roster", "/roster", file, options);
  }

  /** GM: gives the id for a combatant's `picture`. */
  uploadPicture(file: Blob, options: UploadOptions = {}): Promise<PictureAnswer | Refusal> {
    return this.#upload("picture", "/pictures", file, options);
  }

  /** A map or a token picture, as far as this member may see it. Fetch a map again when its scene changes. */
  image(id: string): Promise<Blob | Refusal> {
    return download(`${this.#api.url}/images/${encodeURIComponent(id)}`, this.#api.token);
  }

  async #upload<T>(
    kind: UploadKind,
    path: string,
    file: Blob,
    { onProgress, ...query }: UploadOptions,
  ): Promise<T | Refusal> {
    if (file.size > uploadLimits[kind]) return tooLargeUpload(kind);
    const given = Object.entries(query).flatMap(([name, value]): [string, string][] =>
      value === undefined ? [] : [[name, String(value)]],
    );
    const url = `${this.#api.url}${path}?${new URLSearchParams(given)}`;
    const headers = { ...headersFor(this.#api.token), "content-type": "application/octet-stream" };
    return upload({ url, headers, file, onProgress }, this.#courier);
  }
}
