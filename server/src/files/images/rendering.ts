import type { Bounds } from "@affray/shared/board/region";
import { limits } from "@affray/shared/limits";
import type { MapImage, SceneView } from "@affray/shared/protocol/view";
import sharp from "sharp";
import { asMap, asPicture, blank, decode, mapSide } from "./decoder.ts";

/** What a player may see of a map: the part that is on the board and clear of fog. */
export interface Visible extends Pick<SceneView, "width" | "height" | "fog"> {
  image: MapImage;
}

export interface Rendered {
  type: "image/jpeg" | "image/webp";
  bytes: Uint8Array;
}

export interface Pixels {
  data: Buffer;
  width: number;
  height: number;
}

const channels = 3;
const blankPixel = Buffer.from([blank.r, blank.g, blank.b]);

export async function renderPicture(stored: Uint8Array): Promise<Rendered> {
  return { type: "image/webp", bytes: await asPicture(decode(stored, limits.imagePixels)).toBuffer() };
}

/** JPEG, because a map is rendered again at every stroke of fog, and WebP takes ten times as long. */
export async function renderMap(stored: Uint8Array, visible: Visible | undefined): Promise<Rendered> {
  const { data, info } = await asMap(decode(stored, limits.imagePixels)).raw().toBuffer({ resolveWithObject: true });
  const { width, height } = info;
  if (visible) blankHidden({ data, width, height }, visible);
  const bytes = await sharp(data, { raw: { width, height, channels } }).jpeg({ quality: 85 }).toBuffer();
  return { type: "image/jpeg", bytes };
}

/** Blanks every pixel that holds anything of a hidden place, even one that lies mostly in the clear. */
export function blankHidden({ data, width, height }: Pixels, visible: Visible): void {
  const { image } = visible;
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
  for (const { left, top, right, bottom } of hiddenAreas(visible)) {
    const [x1, x2] = span(left, right, image.x, image.width, width);
    const [y1, y2] = span(top, bottom, image.y, image.height, height);
    for (let y = y1; y < y2 && x1 < x2; y++)
      data.fill(blankPixel, (y * width + x1) * channels, (y * width + x2) * channels);
  }
}

/** Between grid lines: the fog, and all that is past the four edges of the board. */
function hiddenAreas({ width, height, fog }: Visible): Bounds[] {
  const everywhere = { left: -Infinity, top: -Infinity, right: Infinity, bottom: Infinity };
  return [
    { ...everywhere, right: 0 },
    { ...everywhere, bottom: 0 },
    { ...everywhere, left: width },
    { ...everywhere, top: height },
    ...fog.map(([y, first, last]) => ({ left: first, right: last + 1, top: y, bottom: y + 1 })),
  ];
}
