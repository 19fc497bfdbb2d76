// In the build, this is all that d3-zoom gets of d3-transition and d3-interpolate, since the camera never animates.
import { selection } from "d3-selection";

export const interpolateZoom = undefined;

export function interrupt(this: unknown): unknown {
  return this;
}

selection.prototype.interrupt = interrupt;
