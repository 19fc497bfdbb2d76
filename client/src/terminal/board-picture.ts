import { crossingOf } from "@affray/shared/board/walls";
import { centreOf, contains, overlap } from "@affray/shared/index";
import { recordOf, type Square, type WallView } from "../connection/index.ts";
import type { Player } from "./player.ts";

/** As much as fits in 80 columns. */
const [mostColumns, mostRows] = [25, 18];

const legend = [
  "| - wall   = low wall   : window   + door   / open door   * lamp   ~~ cloud",
  ". in sight   , remembered   % difficult ground   ## unexplored",
];

function span(centre: number, size: number, most: number): number[] {
  const length = Math.min(size, most);
  const first = Math.max(0, Math.min(size - length, centre - Math.floor(length / 2)));
  return Array.from({ length }, (_, index) => first + index);
}

function glyphOf({ door, window, open, low }: WallView, plain: string): string {
  if (low) return "=";
  if (door) return open ? "/" : "+";
  return window ? ":" : plain;
}

/** The board around a square. A wall is drawn on each edge that it stops a step across. */
export function boardPicture({ table: { view, walls }, combatants }: Player, centre: Square): string[] {
  const columns = span(centre[0], view.board.width, mostColumns);
  const rows = span(centre[1], view.board.height, mostRows);
  const { fog = [], difficult = [], inSight, explored } = recordOf(view.scenes, view.scene) ?? {};
  const lamps = Object.values(view.lights).filter(({ scene }) => scene === view.scene);
  const clouds = Object.values(view.areas).filter(({ scene }) => scene === view.scene);
  const reaches = (ends: number[], lines: number[]): boolean =>
    Math.max(...ends) >= Math.min(...lines) - 1 && Math.min(...ends) <= Math.max(...lines) + 1;
  const nearby = [...walls.values()].filter(
    ({ scene, parts }) =>
      scene === view.scene &&
      parts.some(({ from, to }) => reaches([from[0], to[0]], columns) && reaches([from[1], to[1]], rows)),
  );

  function edge(a: Square, b: Square, plain: string): string {
    const step = { from: centreOf(a), to: centreOf(b) };
    const wall = nearby.find(({ parts }) => parts.some((part) => crossingOf(step, part)));
    return wall ? glyphOf(wall, plain) : " ";
  }

  function contents(at: Square): string {
    const here = combatants.filter((figure) => figure.aboard === undefined && overlap(figure, { at, size: 1 }));
    const figure = here.find(({ status }) => status === "up") ?? here[0];
    if (figure) return (figure.status === "up" ? figure.mark : figure.mark.toLowerCase()).padStart(2);
    if (contains(fog, at)) return "##";
    if (clouds.some(({ squares }) => contains(squares, at))) return "~~";
    if (explored && !contains(explored, at)) return "##";
    const feature = lamps.some((lamp) => String(lamp.at) === String(at)) ? "*" : contains(difficult, at) ? "%" : " ";
    return feature + (inSight && !contains(inSight, at) ? "," : ".");
  }

  const lines = rows.flatMap((y) => {
    const above = columns.map((x) => edge([x, y - 1], [x, y], "-").repeat(3)).join("");
    const row = columns.map((x) => edge([x - 1, y], [x, y], "|") + contents([x, y])).join("");
    return [...(above.trim() ? [`    ${above}`.trimEnd()] : []), `${String(y).padStart(3)} ${row}`];
  });
  const ruler = columns.map((x) => (x < 100 || x % 2 === 0 ? String(x) : "").padStart(3)).join("");
  return [`    ${ruler}`, ...lines, ...legend];
}
