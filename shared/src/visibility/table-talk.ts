import { contains } from "../board/region.ts";
import type { Point } from "../board/walls.ts";
import type { DrawingView, HandoutView } from "../protocol/table-talk.ts";
import type { State } from "../state/state.ts";
import type { Drawing, Handout } from "../state/table-talk.ts";
import { gmOnly, type Visibility, whoSeesScene } from "./audience.ts";
import { unknownSquares } from "./covered-squares.ts";
import type { ViewContext } from "./views.ts";

/** The GM draws with the whole map in view, so the others get only the runs that lie on ground they know. */
function partsShown(state: State, { seat, points }: Drawing): Point[][] {
  if (seat !== null) return [points];
  const unknown = unknownSquares(state);
  const parts: Point[][] = [[]];
  for (const point of points) {
    if (!contains(unknown, [Math.floor(point[0]), Math.floor(point[1])])) parts.at(-1)?.push(point);
    else if (parts.at(-1)?.length) parts.push([]);
  }
  return parts.filter(({ length }) => length > 0);
}

export function whoSeesDrawing(state: State, drawing: Drawing): Visibility {
  const isOnShow = !drawing.secret && whoSeesScene(state, drawing.scene) === "everyone";
  return isOnShow && partsShown(state, drawing).length > 0 ? "everyone" : gmOnly;
}

export function drawingView({ state, sees }: ViewContext, drawing: Drawing): DrawingView | null {
  const { scene, kind, colour, points, text, seat, secret } = drawing;
  if (!state.scenes.has(scene) || !sees(secret ? gmOnly : whoSeesScene(state, scene))) return null;
  const parts = sees(gmOnly) ? [points] : partsShown(state, drawing);
  if (parts.length === 0) return null;
  return { scene, kind, colour, parts, ...(text && { text }), ...(seat && { seat }), ...(secret && { secret }) };
}

export function whoSeesHandout({ to }: Pick<Handout, "to">): Visibility {
  return to === null ? "everyone" : [to];
}

export function handoutView({ sees }: ViewContext, { title, text, image, to }: Handout): HandoutView | null {
  return sees(whoSeesHandout({ to })) ? { title, text, ...(image && { image }), ...(to && { to }) } : null;
}
