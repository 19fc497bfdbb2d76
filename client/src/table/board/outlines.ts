import { contains, type Region } from "@affray/shared/board/region";
import type { Square } from "@affray/shared/board/square";
import { centreOf, type Segment } from "@affray/shared/board/walls";

/** SVG path data that fills a region's squares. */
export function regionPath(region: Region): string {
  return region.map(([y, left, right]) => `M${left} ${y}H${right + 1}v1H${left}z`).join("");
}

/** SVG path data along a region's outer and inner edges. */
export function edgePath(region: Region): string {
  let path = "";
  for (const [y, left, right] of region) {
    path += `M${left} ${y}v1M${right + 1} ${y}v1`;
    for (let x = left; x <= right; x++) {
      if (!contains(region, [x, y - 1])) path += `M${x} ${y}h1`;
      if (!contains(region, [x, y + 1])) path += `M${x} ${y + 1}h1`;
    }
  }
  return path;
}

/** Segments that follow on from each other are joined, so that their corners are drawn as corners. */
export function segmentsPath(segments: readonly Segment[]): string {
  return segments
    .map(({ from, to }, index) => `${String(segments[index - 1]?.to) === String(from) ? "" : `M${from}`}L${to}`)
    .join("");
}

/** SVG path data through the centres of squares. */
export function trailPath(squares: readonly Square[]): string {
  return squares.length === 0 ? "" : `M${squares.map(centreOf).join("L")}`;
}
