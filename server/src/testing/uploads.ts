import { RoomFiles } from "@affray/client/connection/room-files";
import sharp from "sharp";

export function filesOf(api) {
  return new RoomFiles(api);
}

export function fileOf(content) {
  return new Blob([typeof content === "string" || content instanceof Uint8Array ? content : JSON.stringify(content)]);
}

export function plainImage(width, height, background = "#cc8844") {
  return sharp({ create: { width, height, channels: 3, background } });
}

export function pointsOf(...points) {
  return points.map(([x, y]) => ({ x, y }));
}

/** A Universal VTT map of 10 x 8 squares, split at x = 5 by a wall with a door in row 2 and a window in row 5. */
export function twoRooms(more = {}) {
  return {
    format: 0.3,
    resolution: { map_origin: { x: 0, y: 0 }, map_size: { x: 10, y: 8 }, pixels_per_grid: 20 },
    line_of_sight: [pointsOf([5, 0], [5, 2]), pointsOf([5, 3], [5, 5]), pointsOf([5, 6], [5, 8])],
    portals: [
      { bounds: pointsOf([5, 2], [5, 3]), closed: true },
      { bounds: pointsOf([5, 5], [5, 6]), closed: false },
    ],
    ...more,
  };
}
