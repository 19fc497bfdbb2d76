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
const brightness = { remembered: 0.42, rememberedInDark: 0.24, unlit: 0.5, sheer: 0.45, unseenPool: 0.6 };
const night = { red: 8, green: 10, blue: 18 };
const fire = { red: 255, green: 160, blue: 60 };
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
  const share = (value - from) / (to - from);
  if (share <= 0) return 0;
  if (share >= 1) return 1;
  return share * share * (3 - 2 * share);
}

/**
 * What is laid over the whole board, as RGBA. It fades out inside the explored squares, since the map is blank beyond
 * them, and it cuts the corners of their steps, so that a round room looks round.
 */
export function shadeOf(shading: Shading): BoardSize & { data: Uint8ClampedArray<ArrayBuffer> } {
  const { width, height, glow, isSheer } = shading;
  const [known, seen] = [fieldOf(shading.explored, shading), fieldOf(shading.inSight, shading)];
  const scale = Math.max(2, Math.min(16, Math.floor(mostPixels / Math.max(width, height))));
  const data = new Uint8ClampedArray(width * height * scale * scale * 4);
  const remembered = glow ? brightness.rememberedInDark : brightness.remembered;
  const least = isSheer ? brightness.sheer : 0;
  const [columns, rows] = [blendsOf(width, scale), blendsOf(height, scale)];

  let at = 0;
  for (const row of rows) {
    const [knownHere, seenHere] = [lineOf(known, row, width), lineOf(seen, row, width)];
    const glowHere = glow && lineOf(glow, row, width);
    for (const column of columns) {
      const inside = known[row.own * width + column.own] ? sample(knownHere, column) : 0;
      const edge = ease(0.5, 0.92, inside);
      const sight = edge && ease(0.05, 0.95, sample(seenHere, column) / inside);
      const light = glowHere ? sample(glowHere, column) * (isSheer ? 1 : sight) : 0;
      const present = glow ? brightness.unlit + (1 - brightness.unlit) * light : 1;
      const toParty = edge * (remembered + (present - remembered) * sight);
      const dark = (1 - least) * (1 - (isSheer ? Math.max(toParty, brightness.unseenPool * light) : toParty));
      const warm = mostWarmth * light * (isSheer ? 1 : edge) * (1 - dark);
      const heat = warm && warm / (dark + warm);
      data[at++] = night.red + (fire.red - night.red) * heat;
      data[at++] = night.green + (fire.green - night.green) * heat;
      data[at++] = night.blue + (fire.blue - night.blue) * heat;
      data[at++] = 255 * (dark + warm);
    }
  }
  return { width: width * scale, height: height * scale, data };
}

/** Along one axis: a pixel's own square, the nearer of its neighbours, and that neighbour's share in it. */
interface Blend {
  own: number;
  next: number;
  share: number;
}

function blendsOf(squares: number, scale: number): Blend[] {
  return Array.from({ length: squares * scale }, (_, pixel) => {
    const own = Math.floor(pixel / scale);
    const offCentre = (pixel + 0.5) / scale - own - 0.5;
    return { own, next: Math.max(0, Math.min(squares - 1, own + Math.sign(offCentre))), share: Math.abs(offCentre) };
  });
}

function lineOf(field: Field, { own, next, share }: Blend, width: number): Field {
  const line = field.slice(own * width, (own + 1) * width);
  for (let x = 0; x < width; x++) line[x] = (line[x] ?? 0) * (1 - share) + (field[next * width + x] ?? 0) * share;
  return line;
}

function sample(line: Field, { own, next, share }: Blend): number {
  return (line[own] ?? 0) * (1 - share) + (line[next] ?? 0) * share;
}
