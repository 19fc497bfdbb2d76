import TinyQueue from "tinyqueue";
import { hindranceAlong, stepsOn } from "../board/paths.ts";
import { type Region, touches } from "../board/region.ts";
import { directions, type Footprint, type Square } from "../board/square.ts";
import type { Terrain } from "../board/terrain.ts";
import { onceFor } from "../once-for.ts";

/** A square that a mover can walk to. */
export interface Place {
  at: Square;
  /** The squares of movement that it takes. */
  cost: number;
  /** The way there enters a hazard. */
  isRisky: boolean;
  /** Places come in this order: the length of the way, and a detour's worth more if it is risky. */
  rank: number;
  previous: Place | undefined;
}

/** How many squares a mover goes out of its way to stay clear of a hazard. */
const detour = 8;
const mostKept = 100_000;

const textOf = onceFor((region: Region) => String(region));
export const nowhere: Region = [];

export function pathTo(end: Place): Square[] {
  const path: Square[] = [];
  for (let place = end; place.previous; place = place.previous) path.push(place.at);
  return path.reverse();
}

/** A terrain as movers of one size find it. It asks the rules about each step once. */
export class Ground {
  readonly terrain: Terrain;
  readonly size: number;
  /** How many places its walks hold. */
  kept = 0;
  readonly canStep: (from: Square, to: Square) => boolean;
  readonly #hindrances = new Map<number, number[]>();
  readonly #walks = new Map<string, Walks>();

  constructor(terrain: Terrain, size: number) {
    this.terrain = terrain;
    this.size = size;
    this.canStep = stepsOn(terrain, size);
  }

  /** What the step in each of the `directions` costs beyond its length; Infinity where it is blocked. */
  hindrancesAt(at: Square): number[] {
    const { terrain, size } = this;
    const key = at[1] * terrain.width + at[0];
    let known = this.#hindrances.get(key);
    if (known) return known;
    known = directions.map(([dx, dy]) => {
      const to: Square = [at[0] + dx, at[1] + dy];
      if (!this.canStep(at, to)) return Infinity;
      const { ground, walls } = hindranceAlong(terrain, { at, size }, [to]);
      return ground + walls;
    });
    this.#hindrances.set(key, known);
    return known;
  }

  /** `diagonals` is how many the mover has already stepped this turn. */
  walksFrom({ at }: Footprint, diagonals: number, hazards = nowhere): Walks {
    if (this.kept > mostKept) {
      this.#walks.clear();
      this.kept = 0;
    }
    const owed = this.terrain.diagonals === "alternating" ? (diagonals % 2) / 2 : 0;
    const key = `${at[0]} ${at[1]} ${owed} ${textOf(hazards)}`;
    const walks = this.#walks.get(key) ?? new Walks(this, at, owed, hazards);
    this.#walks.set(key, walks);
    return walks;
  }
}

/** The places that can be walked to from one square, nearest first, found only as far as they are asked for. */
export class Walks {
  readonly #ground: Ground;
  readonly #hazards: Region;
  readonly #places: Place[] = [];
  readonly #ranks = new Map<number, number>();
  readonly #open = new TinyQueue<Place>([], (a, b) => a.rank - b.rank);

  constructor(ground: Ground, at: Square, owed: number, hazards: Region) {
    this.#ground = ground;
    this.#hazards = hazards;
    this.#offer(at, owed, false, undefined);
  }

  nth(index: number): Place | undefined {
    while (index >= this.#places.length && this.#open.length > 0) this.#extend();
    return this.#places[index];
  }

  /** Those that `squares` of movement reach, up to `most` of them. */
  within(squares: number, most: number): Place[] {
    const places: Place[] = [];
    this.find(squares, most, (place) => void places.push(place));
    return places;
  }

  /** The first of those that passes the test. */
  find(squares: number, most: number, test: (place: Place) => boolean | undefined): Place | undefined {
    const farthest = squares + 1 + (this.#hazards.length > 0 ? detour : 0);
    for (let index = 0; index < most; index++) {
      const place = this.nth(index);
      if (!place || place.rank >= farthest) return undefined;
      if (place.cost <= squares && test(place)) return place;
    }
    return undefined;
  }

  #extend(): void {
    const { terrain, size } = this.#ground;
    const from = this.#open.pop();
    if (!from || from.rank > (this.#ranks.get(from.at[1] * terrain.width + from.at[0]) ?? Infinity)) return;
    this.#places.push(from);
    this.#ground.kept++;
    // Alternating diagonals average a square and a half. Equal ones cost a hair over one, to keep paths straight.
    const diagonal = terrain.diagonals === "alternating" ? 1.5 : 1 + 2 ** -20;
    const length = from.rank - (from.isRisky ? detour : 0);
    const hindrances = this.#ground.hindrancesAt(from.at);
    const isInHazard = (at: Square): boolean => this.#hazards.length > 0 && touches(this.#hazards, { at, size });
    const isLeaving = isInHazard(from.at);
    directions.forEach(([dx, dy], index) => {
      const further = length + (dx !== 0 && dy !== 0 ? diagonal : 1) + (hindrances[index] ?? Infinity);
      if (further === Infinity) return;
      const at: Square = [from.at[0] + dx, from.at[1] + dy];
      this.#offer(at, further, from.isRisky || (!isLeaving && isInHazard(at)), from);
    });
  }

  #offer(at: Square, length: number, isRisky: boolean, previous: Place | undefined): void {
    const key = at[1] * this.#ground.terrain.width + at[0];
    const rank = length + (isRisky ? detour : 0);
    if (rank >= (this.#ranks.get(key) ?? Infinity)) return;
    this.#ranks.set(key, rank);
    this.#open.push({ at, cost: Math.floor(length), isRisky, rank, previous });
  }
}
