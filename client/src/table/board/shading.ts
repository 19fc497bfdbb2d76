import { fieldOfView } from "@affray/shared/board/field-of-view";
import type { Region } from "@affray/shared/board/region";
import { type BoardSize, type Footprint, squaresOf } from "@affray/shared/board/square";
import type { Terrain } from "@affray/shared/board/terrain";

/** A value from 0 to 1 for each square, in reading order. */
export type Field = Float32Array;

export interface Flame extends Footprint {
  radius: number;
}

export interface Shading extends BoardSize {
  explored: Region;
  inSight: Region;
  /** Only in a dark scene. */
  glow: Field | undefined;
  /** The GM sees through it. */
  isSheer: boolean;
}

/** How much of the map shows, from 0 to 1. */
const brightness = { remembered: 0.42, rememberedInDark: 0.24, unlit: 0.5, sheer: 0.45 };
const night = [8, 10, 18] as const;
const fire = [255, 160, 60] as const;
const mostWarmth = 0.2;
/** A pool this wide already fills any screen. */
const widestPool = 30;
/** The browser smooths the shade as it stretches it, so it needs few pixels, and a phone draws it at once. */
const mostPixels = 420;

/** Each flame's pool of light, cut off by walls, on top of `under`. */
export function glowOf(terrain: Terrain, flames: readonly Flame[], under?: Field): Field {
  const glow = under?.slice() ?? new Float32Array(terrain.width * terrain.height);
  for (const flame of flames) {
    const radius = Math.min(widestPool, flame.radius);
    for (const from of squaresOf(flame)) {
      for (const [y, first, last] of fieldOfView(terrain, from, radius)) {
        for (let x = first, index = y * terrain.width + first; x <= last; x++, index++) {
          const away = Math.hypot(x - from[0], y - from[1]) / (radius + 1);
          glow[index] = Math.max(glow[index] ?? 0, 1 - ease(0.2, 1.1, away));
        }
      }
    }
  }
  return glow;
}

function fieldOf(region: Region, { width, height }: BoardSize): Field {
  const field = new Float32Array(width * height);
  for (const [y, first, last] of region) field.fill(1, y * width + first, y * width + last + 1);
  return field;
}

function ease(from: number, to: number, value: number): number {
  const share = Math.max(0, Math.min(1, (value - from) / (to - from)));
  return share * share * (3 - 2 * share);
}

/**
 * What is laid over the whole board, as RGBA. It fades out inside the explored squares, since the map is blank beyond
 * them, and it cuts the corners of their steps, so that a round room looks round.
 */
export function shadeOf(shading: Shading): BoardSize & { data: Uint8ClampedArray<ArrayBuffer> } {
  const { width, height, glow, isSheer } = shading;
  const [known, seen] = [fieldOf(shading.explored, shading), fieldOf(shading.inSight, shading)];
  const scale = Math.max(2, Math.min(24, Math.floor(mostPixels / Math.max(width, height))));
  const data = new Uint8ClampedArray(width * height * scale * scale * 4);
  const remembered = glow ? brightness.rememberedInDark : brightness.remembered;
  const least = isSheer ? brightness.sheer : 0;

  for (let row = 0, at = 0; row < height * scale; row++) {
    const [y, nextY, down] = between(row, scale, height);
    for (let column = 0; column < width * scale; column++, at += 4) {
      const [x, nextX, across] = between(column, scale, width);
      const sample = (field: Field): number =>
        ((field[y * width + x] ?? 0) * (1 - across) + (field[y * width + nextX] ?? 0) * across) * (1 - down) +
        ((field[nextY * width + x] ?? 0) * (1 - across) + (field[nextY * width + nextX] ?? 0) * across) * down;
      const isKnown = known[y * width + x] ?? 0;
      const edge = isKnown && ease(0.5, 0.92, sample(known));
      const sight = edge && ease(0.25, 0.75, sample(seen) / sample(known));
      const light = glow ? sample(glow) * (isSheer ? 1 : sight) : 0;
      const present = glow ? brightness.unlit + (1 - brightness.unlit) * light : 1;
      const shown = Math.max(edge * (remembered + (present - remembered) * sight), isSheer ? 0.6 * light : 0);
      const dark = (1 - least) * (1 - shown);
      const warm = mostWarmth * light * (isSheer ? 1 : edge) * (1 - dark);
      for (const channel of [0, 1, 2] as const)
        data[at + channel] = (night[channel] * dark + fire[channel] * warm) / (dark + warm || 1);
      data[at + 3] = 255 * (dark + warm);
    }
  }
  return { width: width * scale, height: height * scale, data };
}

/** A pixel's own square, the nearer of its neighbours, and that neighbour's share in it. */
function between(pixel: number, scale: number, squares: number): [own: number, next: number, share: number] {
  const own = Math.floor(pixel / scale);
  const offCentre = (pixel + 0.5) / scale - own - 0.5;
  return [own, Math.max(0, Math.min(squares - 1, own + Math.sign(offCentre))), Math.abs(offCentre)];
}
