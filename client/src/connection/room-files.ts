import type { MapTile, MapTiles } from "@affray/shared/protocol/map-tiles";
import {
  type ImportAnswer,
  type PictureAnswer,
  tooLargeUpload,
  type UploadKind,
  uploadLimits,
} from "@affray/shared/protocol/uploads";
import type { SceneView } from "@affray/shared/protocol/view";
import { isRefusal, type Refusal } from "@affray/shared/refusal";
import type { RoomApi } from "./http-api.ts";
import { type Courier, download, headersFor, type UploadOptions, unreachable, upload } from "./transfer.ts";

export type { Courier, Parcel, UploadOptions } from "./transfer.ts";

export interface ImportOptions extends UploadOptions {
  /** Default: the live scene. */
  scene?: string;
  /** A repeat of a key returns the first answer and does nothing. */
  key?: string;
}

export interface MapOptions extends ImportOptions {
  /** Makes walls of the outlines of a Universal VTT file's props too. */
  objects?: boolean;
  /** The scene's sight from now on, if the file brings walls. */
  sight?: SceneView["sight"];
}

/** A room's maps, rosters and pictures. Like every call, these never throw. */
export class RoomFiles {
  readonly #api: Pick<RoomApi, "url" | "token">;
  readonly #courier: Courier | undefined;

  constructor(api: Pick<RoomApi, "url" | "token">, courier?: Courier) {
    this.#api = api;
    this.#courier = courier;
  }

  /** GM: an image or a Universal VTT file. */
  importMap(file: Blob, options: MapOptions = {}): Promise<ImportAnswer | Refusal> {
    return uploadTo(this.#api, "map", file, options, this.#courier);
  }

  /** GM: a spreadsheet saved as CSV, or a library file. */
  importRoster(file: Blob, options: ImportOptions = {}): Promise<ImportAnswer | Refusal> {
    return uploadTo(this.#api, "roster", file, options, this.#courier);
  }

  /** Gives the id for a combatant's `picture`. A player may, with the `playersEdit` setting. */
  uploadPicture(file: Blob, options: UploadOptions = {}): Promise<PictureAnswer | Refusal> {
    return uploadTo(this.#api, "picture", file, options, this.#courier);
  }

  /** GM: gives the id for the `image` of a `show`. */
  uploadHandout(file: Blob, options: UploadOptions = {}): Promise<PictureAnswer | Refusal> {
    return uploadTo(this.#api, "handout", file, options, this.#courier);
  }

  /** A map or a token picture, as far as this member may see it. To keep a map up to date, use `tiles`. */
  image(id: string): Promise<Blob | Refusal> {
    return download(`${this.#api.url}/images/${encodeURIComponent(id)}`, this.#api.token);
  }

  /** What differs in a map since the `cursor` of an earlier answer. Call again while there is `more`. */
  async tiles(id: string, since = ""): Promise<MapTiles<Blob> | Refusal> {
    const url = `${this.#api.url}/images/${encodeURIComponent(id)}/tiles?${new URLSearchParams({ since })}`;
    const body = await download(url, this.#api.token);
    return isRefusal(body) ? body : parseMapTiles(body).catch(() => unreachable);
  }
}

const paths: Record<UploadKind, string> = {
  map: "map",
  roster: "roster",
  library: "library",
  picture: "pictures",
  handout: "handouts",
};

/** Posts a file to a room. The other options are its query. */
export async function uploadTo<T>(
  api: Pick<RoomApi, "url" | "token">,
  kind: UploadKind,
  file: Blob,
  { onProgress, ...query }: UploadOptions,
  courier: Courier | undefined,
): Promise<T | Refusal> {
  if (file.size > uploadLimits[kind]) return tooLargeUpload(kind);
  const given = Object.entries(query).flatMap(([name, value]): [string, string][] =>
    value === undefined ? [] : [[name, String(value)]],
  );
  const url = `${api.url}/${paths[kind]}?${new URLSearchParams(given)}`;
  const headers = { ...headersFor(api.token), "content-type": "application/octet-stream" };
  return upload({ url, headers, file, onProgress }, courier);
}

async function parseMapTiles(body: Blob): Promise<MapTiles<Blob>> {
  let end = 4 + new DataView(await body.slice(0, 4).arrayBuffer()).getUint32(0);
  const header: MapTiles<number> = JSON.parse(await body.slice(4, end).text());
  const tiles = header.tiles.map(({ image: length, ...place }): MapTile<Blob> => {
    if (length === undefined) return place;
    end += length;
    return { ...place, image: body.slice(end - length, end, "image/jpeg") };
  });
  return { ...header, tiles };
}
