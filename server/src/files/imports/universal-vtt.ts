import { withOpenings } from "@affray/shared/board/doors";
import type { BoardSize } from "@affray/shared/board/square";
import { type Point, type Segment, seam } from "@affray/shared/board/walls";
import { checkLightCount } from "@affray/shared/commands/lights";
import { checkWallCount } from "@affray/shared/commands/walls";
import { isValues } from "@affray/shared/forms/fields";
import { limits } from "@affray/shared/limits";
import { isRefusal, type Refusal, refuse } from "@affray/shared/refusal";
import { longListOf, validate } from "@affray/shared/validation";
import { plural } from "@affray/shared/wording";
import { WorkBudget } from "@affray/shared/work-budget";
import { clipPolyline } from "lineclip";
import { z } from "zod";
import { lampsOf, type MapLamp } from "./lamps.ts";

const coordinate = z.number().min(-1e9).max(1e9);
const pointSchema = z.object({ x: coordinate, y: coordinate });
const polylinesSchema = longListOf(longListOf(pointSchema));
const side = z.number().min(1);

const lightSchema = z.object({ position: pointSchema, range: z.number() });

const fileSchema = z.object({
  resolution: z.object({ map_origin: pointSchema.nullish(), map_size: z.object({ x: side, y: side }) }),
  line_of_sight: polylinesSchema.nullish(),
  objects_line_of_sight: polylinesSchema.nullish(),
  portals: longListOf(
    z.object({
      bounds: longListOf(pointSchema).refine((ends) => ends.length >= 2, { error: "needs two ends" }),
      closed: z.boolean().nullish(),
    }),
  ).nullish(),
  lights: z.array(z.unknown()).nullish().catch(null),
  image: z.string().nullish(),
  software: z.string().nullish().catch(null),
});

export interface MapWall extends Segment {
  door?: true;
  window?: true;
  open?: true;
}

export interface UniversalMap {
  board: BoardSize;
  /** What the image covers, which may end partway through a square. */
  extent: BoardSize;
  walls: MapWall[];
  lights: MapLamp[];
  image: Uint8Array | undefined;
  notes: string[];
}

export function readUniversalVtt(json: unknown, withObjects: boolean): UniversalMap | Refusal {
  if (!isValues(json) || !("resolution" in json)) {
    return refuse("invalid", 'That JSON is not a Universal VTT map: it has no "resolution".');
  }
  const file = validate(fileSchema, json);
  if (isRefusal(file)) return file;
  const extent = { width: rounded(file.resolution.map_size.x), height: rounded(file.resolution.map_size.y) };
  const board = { width: Math.ceil(extent.width), height: Math.ceil(extent.height) };
  if (Math.max(board.width, board.height) > limits.boardSide) {
    const most = `${limits.boardSide} x ${limits.boardSide}`;
    return refuse(
      "too-large",
      `A board may be at most ${most} squares, and this map is ${board.width} x ${board.height}.`,
    );
  }

  const origin = file.resolution.map_origin ?? { x: 0, y: 0 };
  const segmentsOf = (line: z.infer<typeof pointSchema>[]): Segment[] =>
    pairsOf(line.map(({ x, y }) => [rounded(x - origin.x), rounded(y - origin.y)]));
  const objects = file.objects_line_of_sight ?? [];
  // Arkenforge lists its walls among the props, and its `closed` tells how a door stands, not that it is one.
  const isArkenforge = /arkenforge/i.test(file.software ?? "");
  const hasObjects = withObjects || isArkenforge;
  const unclosed = isArkenforge ? ({ door: true, open: true } as const) : ({ window: true } as const);
  const drawn: MapWall[] = [
    ...[...(file.line_of_sight ?? []), ...(hasObjects ? objects : [])].flatMap(segmentsOf),
    ...(file.portals ?? []).flatMap(({ bounds, closed }) =>
      segmentsOf(bounds).map(
        (ends): MapWall => (closed === false ? { ...ends, ...unclosed } : { ...ends, door: true }),
      ),
    ),
  ];
  const onBoard = drawn.flatMap((wall) => clipped(wall, board).map((ends) => ({ ...wall, ...ends })));
  const walls = checkWallCount(onBoard.length) ?? fitted(onBoard, extent, board);
  if (isRefusal(walls)) return walls;

  const listed = file.lights ?? [];
  const tooMany = checkLightCount(listed.length);
  if (tooMany) return tooMany;
  const read = listed.flatMap((light) => lightSchema.safeParse(light).data ?? []);
  const lights = lampsOf(
    read.map(({ position: { x, y }, range }) => ({ at: [x - origin.x, y - origin.y], range })),
    walls,
    board,
  );

  const encoded = file.image?.replace(/^data:[^,]{0,99},/, "").trim();
  const isFileName = encoded !== undefined && /\.[a-z]{3,4}\b/i.test(encoded.slice(0, 1_000));
  const image = encoded && !isFileName ? Buffer.from(encoded, "base64") : undefined;
  const unlit = listed.length - lights.length;
  const notes = [
    // A cropped export lists the walls of the whole map, and those outside the crop are no loss.
    drawn.length > 0 &&
      onBoard.length === 0 &&
      "All of the file's walls lie outside its picture, so the board has none.",
    !hasObjects &&
      objects.length > 0 &&
      `Skipped the outlines of ${plural(objects.length, "prop")}, which were not asked for.`,
    lights.length > 0 && `Placed ${plural(lights.length, "lamp")}. Lamps matter only while the scene is dark.`,
    unlit > 0 && `Skipped ${plural(unlit, "light")} with no range, or no place on the board.`,
    drawn.length === 0 && "The file has no walls.",
    !encoded && "The file has no image.",
    isFileName &&
      `The file only names its image, "${encoded.slice(-limits.nameLength)}". Import that picture next; the walls will stay.`,
  ];
  return { board, extent, walls, lights, image, notes: notes.filter((note) => note !== false) };
}

/** The walls with their doors and windows cut into them, and with no way round them at the map's edge. */
function fitted(drawn: readonly MapWall[], extent: BoardSize, board: BoardSize): MapWall[] | Refusal {
  const workBudget = new WorkBudget();
  const walls = [...withOpenings(drawn, workBudget), ...extensionsOf(drawn, extent, board)];
  if (workBudget.isExhausted)
    return refuse("too-large", "That map has too many doors and walls drawn over one another.");
  return checkWallCount(walls.length) ?? walls;
}

/** Where the map ends partway through a square, a wall that comes to its edge is carried on to the board's. */
function extensionsOf(walls: readonly Segment[], extent: BoardSize, board: BoardSize): Segment[] {
  const ends = new Map(walls.flatMap(({ from, to }) => [from, to]).map((end) => [String(end), end]));
  const isAtEdge = (value: number, side: keyof BoardSize): boolean =>
    extent[side] < board[side] && value > extent[side] - seam && value < board[side];
  return [...ends.values()].flatMap((from) => {
    const [x, y] = from;
    const edges: Point[] = [];
    if (isAtEdge(x, "width")) edges.push([board.width, y]);
    if (isAtEdge(y, "height")) edges.push([x, board.height]);
    return edges.map((to) => ({ from, to }));
  });
}

/** To the six places that the files have, so that subtracting the origin leaves a wall on its grid line. */
function rounded(value: number): number {
  return Math.round(value * 1e6) / 1e6 + 0;
}

function pairsOf(points: Point[]): Segment[] {
  return points.flatMap((to, index) => {
    const from = points[index - 1];
    return from && (from[0] !== to[0] || from[1] !== to[1]) ? [{ from, to }] : [];
  });
}

function clipped({ from, to }: Segment, { width, height }: BoardSize): Segment[] {
  return clipPolyline([from, to], [0, 0, width, height]).flatMap((part) =>
    pairsOf(part.map(([x, y]) => [rounded(x), rounded(y)])),
  );
}
