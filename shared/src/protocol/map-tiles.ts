/** In the map's pixels. */
export interface TilePlace {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** A part of a map's picture. It replaces the tile at the same place. */
export interface MapTile<Image> extends TilePlace {
  /** A JPEG. Absent when nothing of the tile may be seen any more. */
  image?: Image;
}

/** Some of the tiles that differ from those that a viewer holds. */
export interface MapTiles<Image> {
  /** Of the whole picture, in pixels. */
  width: number;
  height: number;
  tiles: MapTile<Image>[];
  /** Stands for all that the viewer now holds. It is the next call's `since`. */
  cursor: string;
  /** Whether there are more to fetch now. */
  more: boolean;
}

/** Four bytes that give the length of a JSON header, the header as `MapTiles<number>`, and then images of those lengths. */
export const mapTilesType = "application/vnd.affray.tiles";
