import type { BoardSize, Square } from "@affray/shared/board/square";
import { centreOf, type Point } from "@affray/shared/board/walls";
import { select } from "d3-selection";
import { zoom, zoomIdentity, zoomTransform } from "d3-zoom";

/** All in pixels: to the square, or around the edge. */
const scales = { least: 2, touchable: 40, mostFitted: 72, most: 200 };
const margin = 24;
const toolsMargin = 72;

/** Pans, zooms and pinches a group inside its frame. */
export class Camera {
  readonly #frame: HTMLElement;
  readonly #zoom = zoom<HTMLElement, unknown>().scaleExtent([scales.least, scales.most]);

  /** `isHeld` says that a tool has the press, which then must not pan. */
  constructor(frame: HTMLElement, world: SVGGElement, isHeld: () => boolean) {
    this.#frame = frame;
    this.#zoom
      .filter((event: MouseEvent) => event.type === "wheel" || !isHeld())
      .on("zoom", () => world.setAttribute("transform", zoomTransform(frame).toString()));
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
    const [x, y] = isCloser ? focus : [width / 2, height / 2];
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
