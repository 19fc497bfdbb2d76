import { footprintAt, isOnBoard, type Square } from "@affray/shared/board/square";
import { centreOf } from "@affray/shared/board/walls";
import { recordOf } from "@affray/shared/protocol/view";
import { signal } from "@preact/signals";
import type { Table } from "../table.ts";
import type { BoardPointer, BoardTool, Drag } from "./board-tool.ts";
import { Camera, zoomStep } from "./camera.ts";

const tapPixels = 8;
export const arrows: Record<string, Square> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
const zoomKeys: Record<string, number> = { "+": zoomStep, "=": zoomStep, "-": 1 / zoomStep };

/** Turns the mouse, fingers and keys into calls on the board's tool. */
export class BoardInput {
  readonly camera: Camera;
  /** The keyboard was used last, so its cursor is drawn. */
  readonly isKeyed = signal(false);
  readonly #table: Table;
  readonly #usual: BoardTool;
  #press: { x: number; y: number; hasMoved: boolean } | undefined;
  #drag: Drag | undefined;

  constructor(table: Table, usual: BoardTool, frame: HTMLElement, world: SVGGElement) {
    this.#table = table;
    this.#usual = usual;
    // Otherwise a tap is followed by a click, on whatever button the tap has just brought under the finger.
    frame.addEventListener("touchend", (event) => event.cancelable && event.preventDefault());
    this.camera = new Camera(frame, world, () => this.#drag !== undefined);
    frame.addEventListener("pointerdown", (event) => {
      frame.setPointerCapture(event.pointerId);
      this.#pressDown(event);
    });
    frame.addEventListener("pointermove", (event) => this.#move(event));
    frame.addEventListener("pointerup", (event) => this.#release(event));
    // A tool that draws takes the left button, so the right one pans.
    frame.addEventListener("contextmenu", (event) => table.tool.value && event.preventDefault());
    frame.addEventListener("pointercancel", () => this.#letGo());
    table.scene.subscribe(() => this.#letGo());
    frame.addEventListener("keydown", (event) => {
      if (event.ctrlKey || event.metaKey || event.altKey || !this.#key(event)) return;
      event.preventDefault();
      event.stopPropagation();
      this.isKeyed.value = true;
    });
  }

  get #tool(): BoardTool {
    return this.#table.tool.value ?? this.#usual;
  }

  #pointerOf(event: PointerEvent): BoardPointer {
    const point = this.camera.pointAt(event);
    const input = event.pointerType === "mouse" ? "mouse" : "touch";
    return { point, square: [Math.floor(point[0]), Math.floor(point[1])], shift: event.shiftKey, input };
  }

  #pressDown(event: PointerEvent): void {
    this.#letGo();
    this.isKeyed.value = false;
    if (!event.isPrimary || event.button !== 0) return;
    this.#press = { x: event.clientX, y: event.clientY, hasMoved: false };
    this.#drag = this.#tool.grab?.(this.#pointerOf(event));
  }

  #move(event: PointerEvent): void {
    const press = this.#press;
    if (press) {
      press.hasMoved ||= Math.hypot(event.clientX - press.x, event.clientY - press.y) > tapPixels;
      if (press.hasMoved) this.#drag?.move(this.#pointerOf(event));
    } else if (event.pointerType === "mouse" && event.buttons === 0) this.#tool.hover?.(this.#pointerOf(event));
  }

  #release(event: PointerEvent): void {
    const press = this.#press;
    if (press?.hasMoved) this.#drop(this.#pointerOf(event));
    this.#letGo();
    if (press && !press.hasMoved) this.#tool.tap?.(this.#pointerOf(event));
  }

  #drop(pointer: BoardPointer): void {
    const drag = this.#drag;
    this.#drag = undefined;
    drag?.drop(pointer);
  }

  #letGo(): void {
    this.#drag?.cancel();
    this.#drag = undefined;
    this.#press = undefined;
  }

  #key(event: KeyboardEvent): boolean {
    if (this.#tool.key?.(event)) return true;
    const { cursor, combatants, actor } = this.#table;
    const here = cursor.value ?? actor.value?.at ?? [0, 0];
    const pointerAt = (square: Square): BoardPointer => ({
      square,
      point: centreOf(square),
      shift: event.shiftKey,
      input: "keyboard",
    });
    const [step, factor] = [recordOf(arrows, event.key), recordOf(zoomKeys, event.key)];
    if (step) this.#moveCursor(pointerAt([here[0] + step[0], here[1] + step[1]]));
    else if (factor) this.camera.zoomBy(factor);
    else if (event.key.toLowerCase() === "n") {
      const squares = [...new Map(combatants.value.map(({ at }) => [String(at), at])).values()];
      const place = squares.findIndex((at) => String(at) === String(here));
      this.#moveCursor(pointerAt(squares.at((place + (event.shiftKey ? -1 : 1)) % squares.length) ?? here));
    } else if (event.key === "Enter" || event.key === " ") {
      if (this.#drag) this.#drop(pointerAt(here));
      else if (event.key === " ") this.#drag = this.#tool.grab?.(pointerAt(here));
      else this.#tool.tap?.(pointerAt(here));
    } else if (event.key === "Escape" && this.#drag) this.#letGo();
    else return false;
    return true;
  }

  #moveCursor(pointer: BoardPointer): void {
    const { cursor, board } = this.#table;
    if (!isOnBoard(footprintAt(pointer.square), board.value)) return;
    cursor.value = pointer.square;
    if (this.#drag) this.#drag.move(pointer);
    else this.#tool.hover?.(pointer);
  }
}
