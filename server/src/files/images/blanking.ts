import type { Bounds, Region } from "@affray/shared/board/region";
import type { BoardSize } from "@affray/shared/board/square";
import type { MapImage } from "@affray/shared/protocol/view";

/** The longest side of a map as it is served: the most that every phone can show. */
export const mapSide = 4096;
export const channels = 3;
/** The grey that shows through a transparent map, and that replaces a hidden part of one. */
export const blankLevel = 24;

/** What a player may see of a map: the part that is on the board and is not `unknown`. */
export interface Visible extends BoardSize {
  unknown: Region;
  image: MapImage;
}

export interface PixelSize {
  width: number;
  height: number;
}

export interface Pixels extends PixelSize {
  data: Uint8Array;
}

/** Boxes of every pixel that holds anything of a hidden place, even one that lies mostly in the clear. */
export function hiddenPixels(size: PixelSize, { width, height, unknown, image }: Visible): Bounds[] {
  const everywhere = { left: -Infinity, top: -Infinity, right: Infinity, bottom: Infinity };
  const offBoard = [{ right: 0 }, { bottom: 0 }, { left: width }, { top: height }];
  return pixelsUnder([...offBoard.map((edge) => ({ ...everywhere, ...edge })), ...boxesOf(unknown)], size, image);
}

/** Between grid lines. */
export function boxesOf(region: Region): Bounds[] {
  return region.map(([y, first, last]) => ({ left: first, top: y, right: last + 1, bottom: y + 1 }));
}

/** The pixels that boxes on the board have any part in. `right` and `bottom` are just outside a box. */
export function pixelsUnder(boxes: readonly Bounds[], { width, height }: PixelSize, image: MapImage): Bounds[] {
  // In a map that was scaled down, a pixel has taken in its neighbours, and then shared a JPEG block with others.
  const [bleed, block] = Math.max(width, height) >= mapSide ? [4, 8] : [0, 1];
  const span = (from: number, to: number, start: number, squares: number, pixels: number): [number, number] => {
    const pixelAt = (line: number): number => ((line - start) * pixels) / squares;
    const [first, last] = [pixelAt(from) + 1e-6, pixelAt(to) - 1e-6];
    if (last <= 0 || first >= pixels) return [0, 0];
    return [
      Math.max(0, Math.floor((first - bleed) / block) * block),
      Math.min(pixels, Math.ceil((last + bleed) / block) * block),
    ];
  };
  return boxes.flatMap((box) => {
    const [left, right] = span(box.left, box.right, image.x, image.width, width);
    const [top, bottom] = span(box.top, box.bottom, image.y, image.height, height);
    return left < right && top < bottom ? [{ left, top, right, bottom }] : [];
  });
}

export function blankOut({ data, width }: Pixels, boxes: readonly Bounds[]): void {
  for (const { left, top, right, bottom } of boxes) {
    for (let y = top; y < bottom; y++)
      data.fill(blankLevel, (y * width + left) * channels, (y * width + right) * channels);
  }
}
