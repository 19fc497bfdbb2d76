/** In the map's pixels. */
export interface TilePlace {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** A part of a map's picture. It replaces the tile at the same place. */
export interface MapTile<Image = Blob> extends TilePlace {
  /** A JPEG. Absent when nothing of the tile may be seen any more. */
  image?: Image;
}

/** Some of the tiles that differ from those that a viewer holds. */
export interface MapTiles<Image = Blob> {
  /** Of the whole picture, in pixels. */
  width: number;
  height: number;
  tiles: MapTile<Image>[];
  /** Stands for all that the viewer now holds. It is the next call's `since`. */
  cursor: string;
  /** Whether there are more to fetch now. */
  more: boolean;
}

export const mapTilesType = "application/vnd.affray.tiles";

/** Four bytes that give the length of a JSON header, the header with each image's length, and then the images. */
export function formatMapTiles({ tiles, ...rest }: MapTiles<Uint8Array>): Uint8Array[] {
  const listed = tiles.map(({ image, ...place }) => ({ ...place, image: image?.length }));
  const header = new TextEncoder().encode(JSON.stringify({ ...rest, tiles: listed }));
  const length = new Uint8Array(4);
  new DataView(length.buffer).setUint32(0, header.length);
  return [length, header, ...tiles.flatMap(({ image }) => image ?? [])];
}

/** It rejects anything that `formatMapTiles` did not write. */
export async function parseMapTiles(body: Blob): Promise<MapTiles> {
  let end = 4 + new DataView(await body.slice(0, 4).arrayBuffer()).getUint32(0);
  const header: MapTiles<number> = JSON.parse(await body.slice(4, end).text());
  const tiles = header.tiles.map(({ image: length, ...place }): MapTile => {
    if (length === undefined) return place;
    end += length;
    return { ...place, image: body.slice(end - length, end, "image/jpeg") };
  });
  return { ...header, tiles };
}
