import "./camera.css";
import type { BoardSize, Square } from "@affray/shared/board/square";
import { centreOf, type Point } from "@affray/shared/board/walls";
import { select } from "d3-selection";
import { zoom, zoomIdentity, zoomTransform } from "d3-zoom";

/** All in pixels: to the square, or around the edge. */
const scales = { least: 2, touchable: 40, mostFitted: 72, most: 200 };
const margin = 24;
const toolsMargin = 72;

export const zoomStep = 1.3;

/** Pans, zooms and pinches a group inside its frame. */
export class Camera {
  readonly #frame: HTMLElement;
  readonly #zoom = zoom<HTMLElement, unknown>().scaleExtent([scales.least, scales.most]);

  /** `isHeld` says that a tool has the press, which then must not pan. */
  constructor(frame: HTMLElement, world: SVGGElement, isHeld: () => boolean) {
    this.#frame = frame;
    world.ownerSVGElement?.classList.add("under-camera");
    const style = world.ownerSVGElement?.style;
    let drawn = zoomIdentity;
    this.#zoom
      // Only the middle of the frame is held to the board, so that it can be pushed aside but never lost.
      .extent(() => {
        const middle: Point = [frame.clientWidth / 2, frame.clientHeight / 2];
        return [middle, middle];
      })
      .filter((event: MouseEvent) => event.type === "wheel" || !isHeld())
      // During a gesture the browser only slides the picture that it has. The board is drawn again when it ends.
      .on("zoom", () => {
        const { x, y, k } = zoomTransform(frame);
        const scale = k / drawn.k;
        style?.setProperty(
          "transform",
          `translate(${x - drawn.x * scale}px, ${y - drawn.y * scale}px) scale(${scale})`,
        );
      })
      .on("end", () => {
        drawn = zoomTransform(frame);
        world.setAttribute("transform", drawn.toString());
        style?.removeProperty("transform");
      });
    select(frame).call(this.#zoom).on("dblclick.zoom", null);
  }

  pointAt({ clientX, clientY }: MouseEvent): Point {
    const { left, top } = this.#frame.getBoundingClientRect();
    return zoomTransform(this.#frame).invert([clientX - left, clientY - top]);
  }

  /** Shows the whole board. Given a focus, it shows that instead if the whole would be too small to touch. */
  fit({ width, height }: BoardSize, focus?: Point): void {
    const { clientWidth, clientHeight } = this.#frame;
    const sides = clientWidth > clientHeight ? toolsMargin : margin;
    const whole = Math.min((clientWidth - 2 * sides) / width, (clientHeight - 2 * margin) / height, scales.mostFitted);
    const isCloser = focus !== undefined && whole < scales.touchable * 0.6;
    const scale = isCloser ? scales.touchable : Math.max(scales.least, whole);
    const middle = (axis: 0 | 1, squares: number, pixels: number): number => {
      const half = (pixels / 2 - toolsMargin) / scale;
      return isCloser && squares > 2 * half ? Math.max(half, Math.min(squares - half, focus[axis])) : squares / 2;
    };
    const [x, y] = [middle(0, width, clientWidth), middle(1, height, clientHeight)];
    this.#zoom.translateExtent([
      [0, 0],
      [width, height],
    ]);
    const transform = zoomIdentity.translate(clientWidth / 2, clientHeight / 2).scale(scale);
    this.#zoom.transform(select(this.#frame), transform.translate(-x, -y));
  }

  zoomBy(factor: number): void {
    this.#zoom.scaleBy(select(this.#frame), factor);
  }

  /** Centres a square, unless it is already well in view. */
  reveal(square: Square): void {
    const { clientWidth, clientHeight } = this.#frame;
    const [x, y] = zoomTransform(this.#frame).apply(centreOf(square));
    if (Math.min(x, y, clientWidth - x, clientHeight - y) > margin) return;
    this.#zoom.translateTo(select(this.#frame), ...centreOf(square));
  }
}
