import { hash } from "node:crypto";
import { type Bounds, outside, type Region } from "@affray/shared/board/region";
import { limits } from "@affray/shared/limits";
import type { MapTiles, TilePlace } from "@affray/shared/protocol/map-tiles";
import {
  blankOut,
  boxesOf,
  channels,
  hiddenPixels,
  type PixelSize,
  type Pixels,
  pixelsUnder,
  type Visible,
} from "./blanking.ts";

const tileSide = 192;
/** Neighbours overlap, since a browser leaves a hairline between two images that only meet. */
const tileStep = tileSide - 8;

export interface Tile {
  place: TilePlace;
  /** In the tile's own pixels. */
  hidden: Bounds[];
  /** Stands for `hidden`: empty when no square of the tile is known, and "w" when the tile is whole. */
  version: string;
  isInSight: boolean;
}

/** A map's tiles in reading order. Nothing about them depends on its pixels. */
export function tilingOf(size: PixelSize, visible?: Visible, inSight: Region = []): Tile[] {
  const [columns, rows] = [Math.ceil(size.width / tileStep), Math.ceil(size.height / tileStep)];
  const tiles = Array.from({ length: columns * rows }, (_, index): Tile => {
    const [x, y] = [(index % columns) * tileStep, Math.floor(index / columns) * tileStep];
    const place = { x, y, width: Math.min(tileSide, size.width - x), height: Math.min(tileSide, size.height - y) };
    return { place, hidden: [], version: visible ? "" : "w", isInSight: false };
  });
  if (!visible) return tiles;

  function* tilesUnder({ left, top, right, bottom }: Bounds): Iterable<Tile> {
    const firstAt = (pixel: number): number => Math.max(0, Math.floor((pixel - tileSide) / tileStep) + 1);
    for (let row = firstAt(top); row * tileStep < bottom; row++)
      yield* tiles.slice(row * columns + firstAt(left), row * columns + Math.ceil(right / tileStep));
  }
  const tilesOn = (region: Region): Set<Tile> =>
    new Set(pixelsUnder(boxesOf(region), size, visible.image).flatMap((box) => [...tilesUnder(box)]));

  for (const box of hiddenPixels(size, visible)) {
    for (const { hidden, place } of tilesUnder(box)) hidden.push(within(place, box));
  }
  for (const tile of tilesOn(outside(visible.unknown, visible)))
    tile.version = tile.hidden.length === 0 ? "w" : hash("sha256", JSON.stringify(tile.hidden), "base64url");
  for (const tile of tilesOn(inSight)) tile.isInSight = true;
  return tiles;
}

function within({ x, y, width, height }: TilePlace, { left, top, right, bottom }: Bounds): Bounds {
  return {
    left: Math.max(0, left - x),
    top: Math.max(0, top - y),
    right: Math.min(width, right - x),
    bottom: Math.min(height, bottom - y),
  };
}

/**
 * The next tiles for a viewer, those in sight first. A cursor lists the version of each tile that is held, so the
 * server remembers nothing about a viewer.
 */
export function tilesAfter(tiles: readonly Tile[], since: string): { next: Tile[]; cursor: string; more: boolean } {
  const held = since.split(".");
  const markOf = ({ version }: Tile): string => version.slice(0, 6);
  const changed = tiles.filter((tile, index) => markOf(tile) !== (held[index] ?? ""));
  const drawn = changed.filter(({ version }) => version).sort((a, b) => Number(b.isInSight) - Number(a.isInSight));
  const later = new Set(drawn.slice(limits.tilesAtOnce));
  const marks = tiles.map((tile, index) => (later.has(tile) ? (held[index] ?? "") : markOf(tile)));
  return { next: changed.filter((tile) => !later.has(tile)), cursor: marks.join("."), more: later.size > 0 };
}

/** A copy of a tile's pixels, blank where they are hidden. */
export function cutOut(map: Pixels, { place: { x, y, width, height }, hidden }: Tile): Pixels {
  const tile = { width, height, data: new Uint8Array(width * height * channels) };
  for (let row = 0; row < height; row++) {
    const start = ((y + row) * map.width + x) * channels;
    tile.data.set(map.data.subarray(start, start + width * channels), row * width * channels);
  }
  blankOut(tile, hidden);
  return tile;
}

/** As `mapTilesType` lays them out. */
export function formatMapTiles({ tiles, ...rest }: MapTiles<Uint8Array>): Buffer {
  const listed = tiles.map(({ image, ...place }) => ({ ...place, image: image?.length }));
  const header = Buffer.from(JSON.stringify({ ...rest, tiles: listed }));
  const length = Buffer.alloc(4);
  length.writeUInt32BE(header.length);
  return Buffer.concat([length, header, ...tiles.flatMap(({ image }) => image ?? [])]);
}
